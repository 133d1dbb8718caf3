// The subcommands that keep or discard uncommitted work.
import { dirname, join, relative, resolve } from "node:path";
import { entriesIn, ownStatsOf, readSmallFile } from "@capsule-hooks/files/internal";
import { linkedWorktreesOf } from "@capsule-hooks/git/internal";
import { isLendingFile, isWithin, realPath } from "@capsule-hooks/paths/internal";
import { gitCall, isDevice, pathspecsOfClean, splitArguments, UNKNOWN, wildcard } from "@capsule-hooks/shell/internal";
import { isDisposable } from "../files/names.ts";
import type { Loss } from "../loss.ts";
import type { Call, Subcommand } from "./call.ts";
import { enter, KEEP_COMMITS, leaveDetached } from "./refs.ts";
import type { Change } from "./repository.ts";

const STASH = "`git stash -u` sets them aside";

const UNTRACKED: Change = { staged: false, unstaged: false, untracked: true, wasTracked: true };

const isTracked = ({ untracked }: Change): boolean => !untracked;

/** As after `git rm --cached`. */
const isOnlyInHead = ({ untracked, isNew }: Change): boolean => untracked && !isNew;

/** The changed files that pathspecs select. With none, that is all of them. */
export function selected({ repository, cwd }: Call, pathspecs: readonly string[]): [string, Change][] {
  const tests = pathspecs.map((spec) => {
    const [, magic = "", name = ""] = /^(:\([^)]*\)|:[/!^]*|)(.*)$/s.exec(spec) ?? [];
    const base = /\/|top/.test(magic) ? repository.top : cwd;
    // A list that another command prints may hold any file.
    const given = resolve(base, name.replaceAll(UNKNOWN, "*"));
    // Git follows the links that lead to the repository, and none inside it.
    const path = isWithin(repository.top, given) ? given : realPath(given);
    const isMatch = /[*?[]/.test(path) ? wildcard(path) : () => false;
    return { excludes: /[!^]|exclude/.test(magic), test: (file: string) => isWithin(path, file) || isMatch(file) };
  });
  const includes = tests.filter(({ excludes }) => !excludes);
  return [...repository.changes].filter(
    ([file]) =>
      (includes.length === 0 || includes.some(({ test }) => test(file))) &&
      !tests.some(({ excludes, test }) => excludes && test(file)),
  );
}

/** Puts files back as the index has them, or as a commit has them. */
function discard(call: Call, pathspecs: readonly string[], from: "index" | "commit"): Loss[] {
  const lost = selected(call, pathspecs).filter(([, change]) =>
    from === "index" ? change.unstaged : isTracked(change) || isOnlyInHead(change),
  );
  for (const [path, change] of lost) {
    change.unstaged = false;
    if (from === "commit" || !change.staged) call.repository.changes.delete(path);
  }
  return [{ work: lost.map(([path]) => path), safer: STASH }];
}

export const discardAll: Subcommand = (call) => discard(call, [], "commit");

export const add: Subcommand = (call) => {
  const { operands, has } = splitArguments(call.args);
  if (has("-n -N --intent-to-add") || (operands.length === 0 && !has("-A --all -u --update"))) return [];
  for (const [, change] of selected(call, operands))
    if (isTracked(change) || !has("-u --update"))
      Object.assign(change, { staged: true, unstaged: false, untracked: false });
  return [];
};

export const commit: Subcommand = (call) => {
  const { operands, has } = splitArguments(
    call.args,
    "-m -F -C -c -t --message --file --author --date --fixup --trailer",
  );
  const { changes, history } = call.repository;
  const isWhole = has("-a --all") || operands.length > 0;
  const taken = selected(call, operands).filter(([, change]) => (isWhole ? isTracked(change) : change.staged));
  for (const [path, change] of taken) {
    change.staged = change.isNew = false;
    if (isWhole || !change.unstaged) changes.delete(path);
  }
  const tip = history.refs.get(history.head);
  history.refs.set(history.head, { parents: tip ? [tip] : [], work: taken.map(([path]) => path) });
  return [];
};

const NO_PATCH = "--stat --numstat --shortstat --summary --name-only --name-status --raw --check --quiet -s --no-patch";

/** A patch in a file keeps the changes. */
export const saveDiff: Subcommand = (call) => {
  const { operands, has, values } = splitArguments(call.args, "--output");
  const { redirects, pipedTo } = call.command;
  const files = [
    ...redirects.flatMap(({ descriptor, path }) => (descriptor === 1 ? path : [])),
    ...values("--output"),
    ...(pipedTo?.program === "tee" ? splitArguments(pipedTo.args).operands : []),
  ];
  if (!files.every(isDevice) && !has(`${NO_PATCH} --cached --staged`))
    discard(
      call,
      operands.filter((word) => word !== "HEAD"),
      operands.includes("HEAD") ? "commit" : "index",
    );
  return [];
};

export const reset: Subcommand = (call) => {
  const { operands, has } = splitArguments(call.args);
  const { repository } = call;
  const target = operands[0] === undefined ? undefined : repository.history.resolve(operands[0]);
  const move = (): Loss[] => (target ? repository.history.move(repository.history.head, target, KEEP_COMMITS) : []);
  if (has("--hard")) return [...discardAll(call), ...move()];
  if (has("--merge --keep")) return move();

  // The commits' content stays in the files, as uncommitted work.
  const from = repository.history.refs.get(repository.history.head);
  const undone = move().flatMap((loss) => ("work" in loss ? loss.work : []));
  const isReal = typeof from === "string" && typeof target === "string" && from !== target;
  const diff = isReal ? repository.git(["diff", "--name-status", "--no-renames", "-z", target, from]) : "";
  const staged = { staged: true, unstaged: false, untracked: false };
  for (const path of undone) repository.changes.set(path, { ...staged, isNew: !repository.committed(path) });
  for (const [, status, name = ""] of diff.matchAll(/(\w)\0([^\0]+)\0/g))
    if (status !== "D") repository.changes.set(join(repository.top, name), { ...staged, isNew: status === "A" });
  if (!has("--soft"))
    for (const [, change] of selected(call, operands.slice(target ? 1 : 0)))
      if (change.isNew && isTracked(change)) Object.assign(change, UNTRACKED);
      else if (change.staged || isOnlyInHead(change))
        Object.assign(change, { staged: false, unstaged: true, untracked: false });
  return [];
};

export const checkout: Subcommand = (call) => {
  const { args, cwd, repository } = call;
  const dashes = args.includes("--") ? args.indexOf("--") : args.length;
  const { operands, has, values } = splitArguments(args.slice(0, dashes), "-b -B --orphan");
  const [first, ...rest] = operands;
  const [created] = values("-b -B --orphan");
  if (has("-p --patch")) return [];
  if (dashes < args.length - 1) return discard(call, args.slice(dashes + 1), first ? "commit" : "index");

  const looksLikePath = (word: string): boolean => /[*:]/.test(word) || ownStatsOf(resolve(cwd, word)) !== undefined;
  if (first && created === undefined && (rest.length > 0 || looksLikePath(first))) {
    const isRevision = repository.history.resolve(first) !== undefined;
    if (!isRevision || rest.length > 0)
      return discard(call, isRevision ? rest : operands, isRevision ? "commit" : "index");
  }
  return [...(has("-f --force") ? discardAll(call) : []), ...moveHead(call, first, created, has("-B"))];
};

export const switchBranch: Subcommand = (call) => {
  const creating = "-c -C --create --force-create --orphan";
  const { operands, has, values } = splitArguments(call.args, creating);
  const discarded = has("-f --force --discard-changes") ? discardAll(call) : [];
  return [...discarded, ...moveHead(call, operands[0], values(creating)[0], has("-C --force-create"))];
};

function moveHead(call: Call, target: string | undefined, created: string | undefined, resets: boolean): Loss[] {
  const { repository } = call;
  if (created === undefined)
    return target === undefined ? [] : leaveDetached(repository, () => enter(repository, target));
  const { history } = repository;
  const ref = `refs/heads/${created}`;
  const start = history.resolve(target ?? "HEAD");
  const losses = start && (resets || !history.refs.has(ref)) ? history.move(ref, start, KEEP_COMMITS) : [];
  history.head = ref;
  return losses;
}

export const restore: Subcommand = (call) => {
  const { operands, has } = splitArguments(call.args, "-s --source");
  if (operands.length === 0 || has("-p --patch --ours --theirs")) return [];
  if (has("-S --staged") && !has("-W --worktree")) return reset({ ...call, args: ["HEAD", ...operands] });
  return discard(call, operands, has("-S --staged") ? "commit" : "index");
};

export const checkoutIndex: Subcommand = (call) => {
  const { operands, has } = splitArguments(call.args, "--prefix");
  return has("--prefix") || (operands.length === 0 && !has("-a --all")) ? [] : discard(call, operands, "index");
};

/** `git diff | git apply -R` */
export const applyInReverse: Subcommand = (call) => {
  const { pipedFrom } = call.command;
  const from = pipedFrom?.program === "git" ? gitCall(pipedFrom) : undefined;
  if (from?.subcommand !== "diff") return [];
  return discard(
    call,
    splitArguments(from.args).operands.filter((word) => word !== "HEAD"),
    "index",
  );
};

export const remove: Subcommand = (call) => {
  const { operands, has } = splitArguments(call.args);
  if (operands.length === 0 || has("-n")) return [];
  if (!has("--cached")) return has("-f --force") ? discard(call, operands, "commit") : [];
  for (const [, change] of selected(call, operands)) Object.assign(change, UNTRACKED);
  return [];
};

const ESCAPES: Readonly<Record<string, string>> = { a: "\x07", b: "\b", t: "\t", n: "\n", v: "\v", f: "\f", r: "\r" };

/** `clean` has no `-z`, and quotes an unusual name as C does. */
const unquoted = (name: string): string =>
  name.startsWith('"')
    ? name
        .slice(1, -1)
        .replace(/\\(\d{3}|.)/g, (_, code: string) =>
          code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
        )
    : name;

/** What `clean` takes of the files that the line has put out of the index. A dry run still finds them there. */
function cleanedOnceUnstaged(call: Call): string[] {
  const { args, cwd, repository } = call;
  const { operands, has } = splitArguments(args, "-e --exclude");
  const isEntered = (folder: string): boolean =>
    has("-d") ||
    operands.length > 0 ||
    folder === cwd ||
    repository.tryGit(["cat-file", "-e", `HEAD:${relative(repository.top, folder)}`]) !== undefined;
  return selected(call, pathspecsOfClean(args)).flatMap(([path, change]) =>
    change.untracked && change.wasTracked && !has("-X") && isEntered(dirname(path)) ? path : [],
  );
}

export const clean: Subcommand = (call) => {
  const { args, cwd, repository, repositories, files } = call;
  const { operands, has, values } = splitArguments(args, "-e --exclude");
  if (has("-n") || operands.some((operand) => operand.includes(UNKNOWN))) return [];
  // Only these options reach git, so that nothing can turn the dry run into a real one.
  const options = ["-d", "-x", "-X"].filter(has).concat(values("-e --exclude").map((glob) => `--exclude=${glob}`));
  const takesRepositories = (args.join(" ").match(/(?<=(?:^| )-[a-zA-Z]*)f|--force/g)?.length ?? 0) > 1;
  const dryRun = ["clean", "--dry-run", ...(takesRepositories ? ["-ff"] : []), ...options, "--", ...operands];
  const paths = Array.from(repositories.git(cwd, dryRun).matchAll(/^Would remove (.*)$/gm), ([, name = ""]) =>
    resolve(cwd, unquoted(name)),
  );
  const { changes } = repository;
  // The command may be for another worktree than the session's.
  const stateFolders = [...files.places.stateFolders, join(repository.top, ".claude", "ch")];
  const moved = has("-X") ? [] : files.loseCopies(cwd);
  const work = [...changes].flatMap(([file, { untracked }]) =>
    untracked && paths.some((path) => isWithin(path, file)) ? file : [],
  );
  work.push(...cleanedOnceUnstaged(call));
  const ignored = paths.flatMap((path) => repository.under(path).ignored);
  const isState = (path: string): boolean => stateFolders.some((folder) => isWithin(folder, path));
  const unversioned = ignored.filter(
    (path) => !isState(path) && !isLendingFile(path) && !isDisposable(files.places.ownPart(path)),
  );
  // Without a database, the state is only logs, caches and links to the store.
  const state = stateFolders.find(
    (folder) =>
      paths.some((path) => isWithin(path, folder)) &&
      entriesIn(folder).some((entry) => entry.isFile() && entry.name.endsWith(".db")),
  );
  repository.forget(work);
  return [
    ...moved,
    ...(state ? [{ does: "remove Capsule's own state, such as its notes", safer: "add `-e .claude`" }] : []),
    { work, safer: STASH },
    { unversioned, safer: "name what is to go, or leave out `-x`" },
  ];
};

const allWorkIn = ({ repositories }: Call, top: string): Loss[] => {
  const repository = ownStatsOf(join(top, ".git")) && repositories.at(top);
  return repository ? [{ work: [...repository.changes.keys()], safer: "commit or stash them there first" }] : [];
};

export const removeWorktree: Subcommand = (call) => {
  const [, name = ""] = splitArguments(call.args).operands;
  const isMeant = (top: string): boolean =>
    realPath(top) === realPath(resolve(call.cwd, name)) || top.endsWith(`/${name}`);
  return linkedWorktreesOf(call.repository.folders).flatMap((top) => (isMeant(top) ? allWorkIn(call, top) : []));
};

export const submodule: Subcommand = (call) => {
  const [verb, ...rest] = splitArguments(call.args).operands;
  if (verb === "foreach" && !/reset --hard|clean -\w*f|checkout (?:-f|-- |\.)|restore \./.test(call.args.join(" ")))
    return [];
  const { top } = call.repository;
  const listed = readSmallFile(join(top, ".gitmodules"))?.matchAll(/^\s*path\s*=\s*(.*?)\s*$/gm) ?? [];
  const named = verb === "foreach" ? [] : rest.map((path) => resolve(call.cwd, path));
  return Array.from(listed, ([, path = ""]) => join(top, path))
    .filter((folder) => named.length === 0 || named.some((path) => isWithin(path, folder)))
    .flatMap((folder) => allWorkIn(call, folder));
};
