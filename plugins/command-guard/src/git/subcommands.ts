import { realPath } from "@capsule-hooks/paths/internal";
import { type Command, gitCall, UNKNOWN } from "@capsule-hooks/shell/internal";
import type { Loss } from "../loss.ts";
import { matchesAny } from "../pattern.ts";
import type { Call, Subcommand } from "./call.ts";
import { push, pushByItsWords } from "./push.ts";
import * as refs from "./refs.ts";
import { stash } from "./stash.ts";
import * as work from "./work.ts";

const ALWAYS = "";
const NEVER = undefined;

const loses =
  (does: string, safer: string): Subcommand =>
  () => [{ does, safer }];

const forgetsDropped = loses(
  "erase the way back to dropped commits and stashes",
  "plain `git gc`, which keeps recent ones",
);
const rewritesAll = loses("rewrite the repository's whole history", "try it in a fresh clone");

/**
 * Each with the patterns of arguments with which it could destroy. With any others it only changes what later commands
 * find, and is not looked into unless one of those could destroy.
 */
const SUBCOMMANDS: Readonly<Record<string, readonly [when: string | undefined, run: Subcommand]>> = {
  add: [NEVER, work.add],
  commit: [NEVER, work.commit],
  diff: [NEVER, work.saveDiff],
  merge: [NEVER, refs.merge],
  "cherry-pick": [NEVER, refs.merge],
  reset: ["--hard|--merge|--keep", work.reset],
  checkout: ["!-b|--orphan|--ours|--theirs, -f|--force", work.checkout],
  switch: ["!-c|--create|--orphan, -f|--force|--discard-changes", work.switchBranch],
  restore: ["!-S|--staged|--ours|--theirs, -W|--worktree", work.restore],
  "checkout-index": ["-f|--force", work.checkoutIndex],
  "read-tree": ["--reset -u", work.discardAll],
  apply: ["-R|--reverse !--check|--cached", work.applyInReverse],
  rm: ["-f|--force !--cached|-n|--dry-run", work.remove],
  clean: ["!-n|--dry-run|-i|--interactive", work.clean],
  worktree: ["remove -f|--force", work.removeWorktree],
  submodule: ["deinit|update -f|--force, foreach", work.submodule],
  stash: ["drop|clear", stash],
  branch: ["-D|-M|-C|-f|--force", refs.branch],
  tag: ["-d|--delete|-f|--force", refs.tag],
  "update-ref": [ALWAYS, refs.updateRef],
  fetch: ["-f|--force * *:*, * +*:*", refs.fetch],
  push: ["-f|--force|--force-with-lease|-d|--delete|--mirror|--prune, ... +*|:*", push],
  reflog: ["expire|delete|drop !-n|--dry-run", forgetsDropped],
  gc: ["--prune=now|--prune=all", forgetsDropped],
  prune: ["!-n|--dry-run", forgetsDropped],
  "filter-branch": [ALWAYS, rewritesAll],
  "filter-repo": ["!--analyze|--dry-run|--version", rewritesAll],
};

const entryOf = (name: string): (typeof SUBCOMMANDS)[string] | undefined =>
  Object.hasOwn(SUBCOMMANDS, name) ? SUBCOMMANDS[name] : undefined;

export function couldDestroy(command: Command): boolean {
  const { subcommand, args } = gitCall(command);
  const [when] = entryOf(subcommand) ?? [];
  if (subcommand === "gc" && command.args.some((arg) => /^gc\.\w+=(?:now|0)$/.test(arg))) return true;
  return when !== undefined && !args.includes("--help") && !args.includes("-h") && matchesAny(when, args);
}

export function takeGit(command: Command, place: Pick<Call, "cwd" | "repositories" | "files">): Loss[] {
  const { subcommand, args } = gitCall(command);
  const [, run] = entryOf(subcommand) ?? [];
  const repository = run && !place.cwd.includes(UNKNOWN) && place.repositories.at(place.cwd);
  if (!repository && subcommand === "push" && couldDestroy(command)) return pushByItsWords(args);
  if (!run || !repository) return [];
  const call = { ...place, command, repository, args: args.filter(Boolean), cwd: realPath(place.cwd) };
  if (!couldDestroy(command)) {
    if (!matchesAny("--help|-h|--dry-run", args) && !ONLY_WHEN_DESTROYING.has(subcommand))
      repository.later(() => run(call));
    return [];
  }
  const losses = run(call);
  // A repository that Claude made in this session holds nobody's work, but its remote does.
  return subcommand !== "push" && place.files.places.of(repository.top) === "scratch" ? [] : losses;
}

/** With harmless arguments, these change nothing that a later command could lose. */
const ONLY_WHEN_DESTROYING = new Set(["checkout-index", "read-tree", "apply", "clean", "worktree", "submodule"]);
