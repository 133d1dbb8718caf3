// The subcommands that make, move and delete local refs.
import { join } from "node:path";
import { ownStatsOf } from "@capsule-hooks/files/internal";
import { splitArguments, UNKNOWN } from "@capsule-hooks/shell/internal";
import type { Loss } from "../loss.ts";
import type { Subcommand } from "./call.ts";
import { headOf } from "./history.ts";
import type { Repository } from "./repository.ts";

export const KEEP_COMMITS = "`git branch <name>` at those commits keeps them";
const PUSH_FIRST = "merge or push it first";

export const branch: Subcommand = ({ args, command, repository: { history } }) => {
  const { operands, has } = splitArguments(args, "-u --set-upstream-to --contains --sort --format --points-at");
  const refOf = (name: string): string => `refs/${has("-r --remotes") ? "remotes" : "heads"}/${name}`;
  if (has("-d -D --delete")) {
    const isForced = has("-D -f --force") && !has("-r --remotes");
    // Git refuses to delete the current branch. A list that cannot be worked out may hold any other.
    const others = [...history.refs.keys()].filter((ref) => ref.startsWith("refs/heads/") && ref !== history.head);
    const meant =
      operands.includes(UNKNOWN) && !history.hasListedMerged
        ? others
        : operands.map(refOf).filter((ref) => others.includes(ref));
    return isForced ? meant.flatMap((ref) => history.move(ref, undefined, PUSH_FIRST)) : [];
  }
  history.hasListedMerged = has("--merged") && (command.captured || command.pipedTo !== undefined);
  const [first, second] = operands;
  if (first === undefined || has("-l --list -a -r --merged --no-merged -u --set-upstream-to")) return [];
  if (!has("-m -M -c -C --move --copy")) {
    const start = history.resolve(second ?? "HEAD");
    return start ? history.move(refOf(first), start, KEEP_COMMITS) : [];
  }
  const [from, to] = second === undefined ? [history.head, refOf(first)] : [refOf(first), refOf(second)];
  const tip = history.refs.get(from);
  if (!tip || from === to) return [];
  const losses = history.move(to, tip, KEEP_COMMITS);
  if (has("-c -C --copy")) return losses;
  history.refs.delete(from);
  if (history.head === from) history.head = to;
  return losses;
};

export const tag: Subcommand = ({ args, repository: { history } }) => {
  const { operands, has } = splitArguments(args, "-m -F -u --message");
  if (has("-d --delete")) return operands.flatMap((name) => history.move(`refs/tags/${name}`, undefined, KEEP_COMMITS));
  const target = operands[0] && !has("-l --list") ? history.resolve(operands[1] ?? "HEAD") : undefined;
  return target ? history.move(`refs/tags/${operands[0]}`, target, KEEP_COMMITS) : [];
};

export const updateRef: Subcommand = ({ args, repository: { history } }) => {
  const { operands, has } = splitArguments(args, "-m");
  const [name = "", value = ""] = operands;
  const ref = name === "HEAD" ? history.head : name;
  if (ref === "refs/stash" && has("-d") && history.stashes.length > 0) return [{ does: "drop every stash" }];
  const target = has("-d") ? undefined : history.resolve(value);
  return target || has("-d") ? history.move(ref, target, KEEP_COMMITS) : [];
};

/** A forced fetch into a local branch. What the remote had at the last fetch stands for what it has now. */
export const fetch: Subcommand = ({ args, repository: { history } }) => {
  const [remote, ...refspecs] = splitArguments(args, "--depth").operands;
  return refspecs.flatMap((refspec) => {
    const [from = "", to] = refspec.replace(/^\+/, "").replaceAll("refs/heads/", "").split(":");
    const tip = history.refs.get(`refs/remotes/${remote}/${from}`);
    return to && tip ? history.move(`refs/heads/${to}`, tip, KEEP_COMMITS) : [];
  });
};

/** A squash or a cherry-pick keeps the content too, so all count as merges. */
export const merge: Subcommand = ({ args, repository: { history } }) => {
  const merged = splitArguments(args, "-m -s -X --message --strategy").operands;
  const parents = ["HEAD", ...merged].flatMap((name) => history.resolve(name.replace(/.*\.\./, "")) ?? []);
  if (merged.length > 0) history.refs.set(history.head, { parents, work: [] });
  return [];
};

/** Puts HEAD on a branch, or else at a commit. */
export function enter({ history }: Repository, name: string): void {
  const ref = `refs/heads/${name}`;
  const remote = [...history.refs].find(([each]) => each === `refs/remotes/${each.split("/")[2]}/${name}`);
  const commit = history.refs.get(ref) ?? remote?.[1];
  history.head = commit ? ref : "HEAD";
  const tip = commit ?? history.resolve(name === "-" ? "@{-1}" : name);
  if (tip) history.refs.set(history.head, tip);
}

/** Commits on a detached HEAD have no other ref. On a branch, which is the rule, this starts no git. */
export function leaveDetached(repository: Repository, leave: () => void): Loss[] {
  const isRebasing = ["rebase-merge", "rebase-apply"].some((name) => ownStatsOf(join(repository.folders.own, name)));
  if (headOf(repository).startsWith("ref: ") || isRebasing) {
    repository.later(leave);
    return [];
  }
  const { history } = repository;
  const old = history.refs.get("HEAD");
  history.refs.delete("HEAD");
  leave();
  const now = history.refs.get("HEAD");
  if (old) history.refs.set("HEAD", old);
  return history.move("HEAD", now, "`git switch -c <name>` keeps them");
}
