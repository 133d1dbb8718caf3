// What git's subcommands do to the files of a checkout. Where git would refuse, they do nothing.
import { pathspecsOfClean, splitArguments } from "@capsule-hooks/shell/internal";
import { type Checkout, isTracked, type Text, type Versions } from "./checkout.ts";

type Subcommand = (checkout: Checkout, args: string[], cwd: string) => void;

const isClean = ({ head, index, work }: Versions): boolean => head === index && index === work;

/** Moves to a commit, or with none to an empty branch. Local changes are carried along, unless it `discards` them. */
function moveTo(checkout: Checkout, commit: string | undefined, discards: boolean): boolean {
  const moves = [...checkout.files.values()].map((file) => ({ file, text: commit && checkout.textIn(commit, file) }));
  const isInTheWay = ({ file, text }: (typeof moves)[number]): boolean =>
    text !== file.head && !isClean(file) && (isTracked(file) || !checkout.isIgnored(file));
  if (!discards && moves.some(isInTheWay)) return false;
  for (const { file, text } of moves) {
    if (text !== file.head || (discards && isTracked(file))) file.index = file.work = text;
    file.head = text;
  }
  return true;
}

/** With `created`, the target is where that branch starts. */
function switchTo(checkout: Checkout, target: string | undefined, discards: boolean, created?: string): void {
  const commit = target === undefined ? undefined : checkout.branchOf(target);
  if ((!commit && target !== undefined) || !moveTo(checkout, commit, discards)) return;
  const branch = created ?? (target === "-" ? checkout.previous : target === "HEAD" ? checkout.branch : target);
  checkout.previous = checkout.branch === "HEAD" ? (checkout.commitOf("HEAD") ?? "HEAD") : checkout.branch;
  checkout.branch = branch === undefined || /[~^]/.test(branch) ? "HEAD" : branch;
  if (commit) checkout.refs.set(checkout.branch, commit);
}

const switchBranch: Subcommand = (checkout, args) => {
  const creating = "-c -C --create --force-create --orphan";
  const { operands, has, values } = splitArguments(args, creating);
  const [branch = "HEAD"] = operands;
  switchTo(checkout, has("--orphan") ? undefined : branch, has("-f --force --discard-changes"), values(creating)[0]);
};

const checkOut: Subcommand = (checkout, args, cwd) => {
  const end = args.includes("--") ? args.indexOf("--") : args.length;
  const { operands, has, values } = splitArguments(args.slice(0, end), "-b -B --orphan");
  const [first = "HEAD"] = operands;
  const commit = operands.length > 0 ? checkout.branchOf(first) : undefined;
  const paths = [...operands.slice(commit ? 1 : 0), ...args.slice(end + 1)];
  if (has("-p --patch")) return;
  if (paths.length === 0) return switchTo(checkout, first, has("-f --force"), values("-b -B --orphan")[0]);
  for (const file of checkout.selectedBy(paths, cwd)) {
    const text = commit ? checkout.textIn(commit, file) : file.index;
    if (text !== undefined) file.index = file.work = text;
  }
};

const restore: Subcommand = (checkout, args, cwd) => {
  const { operands, has, values } = splitArguments(args, "-s --source");
  const [source = has("-S --staged") ? "HEAD" : undefined] = values("-s --source");
  const commit = source && checkout.commitOf(source);
  if (operands.length === 0 || has("-p --patch") || (source && !commit)) return;
  for (const file of checkout.selectedBy(operands, cwd)) {
    const text = commit ? checkout.textIn(commit, file) : file.index;
    if ((text ?? file.index) === undefined) continue;
    if (has("-W --worktree") || !has("-S --staged")) file.work = text;
    if (has("-S --staged")) file.index = text;
  }
};

const reset: Subcommand = (checkout, args, cwd) => {
  const { operands, has } = splitArguments(args);
  const named = operands[0] && checkout.commitOf(operands[0]);
  const paths = operands.slice(named ? 1 : 0);
  const commit = named || checkout.head;
  if (has("--hard --keep --merge")) {
    if (paths.length === 0 && moveTo(checkout, commit, has("--hard"))) checkout.refs.set(checkout.branch, commit);
    return;
  }
  for (const file of checkout.selectedBy(paths, cwd)) {
    const text = checkout.textIn(commit, file);
    if (paths.length === 0) file.head = text;
    if (!has("--soft")) file.index = text;
  }
  if (paths.length === 0) checkout.refs.set(checkout.branch, commit);
};

/** Applies the change from one commit to another, to the files that nothing else has changed. */
function apply(checkout: Checkout, from: string | undefined, to: string | undefined): void {
  if (!from || !to) return;
  for (const file of checkout.files.values())
    if (isClean(file) && file.head === checkout.textIn(from, file))
      file.head = file.index = file.work = checkout.textIn(to, file);
  checkout.commit();
}

function mergeIn(checkout: Checkout, name: string): void {
  const theirs = checkout.commitOf(name);
  apply(checkout, theirs && checkout.git("merge-base", checkout.head, theirs)?.trim(), theirs);
}

const MERGE_VALUED = "-m -F -s -X -x --message --strategy --strategy-option --exec --onto --mainline";
const GOES_ON = "--abort --continue --skip --quit";

const merge: Subcommand = (checkout, args) => {
  const { operands, has } = splitArguments(args, MERGE_VALUED);
  if (!has(GOES_ON)) mergeIn(checkout, operands[0] ?? "HEAD@{u}");
};

/** Only what has been fetched already can be known. */
const pull: Subcommand = (checkout, args) => {
  const [remote, branch] = splitArguments(args, MERGE_VALUED).operands;
  mergeIn(checkout, branch ? `${remote}/${branch}` : "HEAD@{u}");
};

const rebase: Subcommand = (checkout, args) => {
  const { operands, has, values } = splitArguments(args, MERGE_VALUED);
  const [upstream = "HEAD@{u}", branch] = operands;
  const [onto] = values("--onto");
  if (has(GOES_ON)) return;
  if (branch) switchTo(checkout, branch, false);
  if (onto) apply(checkout, checkout.commitOf(upstream), checkout.commitOf(onto));
  else mergeIn(checkout, upstream);
};

const pick =
  (isReversed: boolean): Subcommand =>
  (checkout, args) => {
    for (const name of splitArguments(args, "-m -X --mainline --strategy").operands) {
      const [start = "", end] = name.split("..");
      const ends = (end === undefined ? [`${start}^`, start] : [start, end || "HEAD"]).map((each) =>
        checkout.commitOf(each),
      );
      const [from, to] = isReversed ? ends.reverse() : ends;
      apply(checkout, from, to);
    }
  };

const stash: Subcommand = (checkout, args, cwd) => {
  const action = /^[a-z]+$/.test(args[0] ?? "") ? args[0] : undefined;
  const { operands, has } = splitArguments(args.slice(action ? 1 : 0), "-m --message");
  if (action === "pop" || action === "apply") return unstash(checkout, operands[0]);
  if ((action && action !== "push" && action !== "save") || has("-p --patch")) return;
  const kept = new Map<Versions, Text>();
  for (const file of checkout.selectedBy(action === "save" ? [] : operands, cwd)) {
    const takesUntracked = (): boolean =>
      has("-a --all") || (has("-u --include-untracked") && !checkout.isIgnored(file));
    const isTaken = has("-S --staged") ? file.index !== file.head : isTracked(file) || takesUntracked();
    if (!isTaken || isClean(file)) continue;
    kept.set(file, file.work);
    file.index = file.work = has("-k --keep-index") ? file.index : file.head;
  }
  checkout.stashes.push(kept);
};

function unstash(checkout: Checkout, name = "0"): void {
  const own = checkout.stashes.pop();
  for (const [file, text] of own ?? []) file.work = text;
  const commit = own ? undefined : checkout.commitOf(/^\d+$/.test(name) ? `stash@{${name}}` : name);
  if (!commit) return;
  for (const file of checkout.files.values())
    if (file.work === checkout.textIn(`${commit}^`, file)) file.work = checkout.textIn(commit, file);
}

const add: Subcommand = (checkout, args, cwd) => {
  const { operands, has } = splitArguments(args);
  if (has("-n --dry-run -p --patch") || (operands.length === 0 && !has("-A --all -u --update"))) return;
  for (const file of checkout.selectedBy(operands, cwd))
    if (isTracked(file) || (!has("-u --update") && (has("-f --force") || !checkout.isIgnored(file))))
      file.index = file.work;
};

const commit: Subcommand = (checkout, args) => {
  const takesAll = splitArguments(args, "-m -F -C -c --message").has("-a --all");
  for (const file of checkout.files.values()) {
    if (takesAll && file.index !== undefined) file.index = file.work;
    file.head = file.index;
  }
  checkout.commit();
};

function point(checkout: Checkout, name: string | undefined, target = "HEAD"): void {
  const commit = name && checkout.commitOf(target);
  if (name && commit) checkout.refs.set(name.replace(/^refs\/(?:heads|tags)\//, ""), commit);
}

const branch: Subcommand = (checkout, args) => {
  const { operands, has } = splitArguments(args);
  if (has("-d -D -l -a -r -u --delete --list --contains --merged --no-merged --set-upstream-to")) return;
  // A move or a copy names the new branch last.
  const [name, start] = has("-m -M -c -C --move --copy") ? operands.toReversed() : operands;
  point(checkout, name, start);
};

/** `tag` and `update-ref` */
const setRef: Subcommand = (checkout, args) => {
  const { operands, has } = splitArguments(args, "-m -F -u --message");
  if (!has("-d -l --delete --list")) point(checkout, operands[0], operands[1]);
};

const fetch: Subcommand = (checkout, args) => {
  const [remote, ...refspecs] = splitArguments(args, "--depth").operands;
  for (const [from, to] of refspecs.map((refspec) => refspec.replace(/^\+/, "").split(":")))
    point(checkout, to, `${remote}/${from}`);
};

/** A file that was untracked from the start is judged by git's own dry run. */
const clean: Subcommand = (checkout, args, cwd) => {
  const { operands, has } = splitArguments(args, "-e --exclude");
  if (has("-n --dry-run -X") || (!has("-d") && operands.length === 0)) return;
  for (const file of checkout.selectedBy(pathspecsOfClean(args), cwd))
    if (file.index === undefined && checkout.textIn("", file) !== undefined && (has("-x") || !checkout.isIgnored(file)))
      file.work = undefined;
};

const remove: Subcommand = (checkout, args, cwd) => {
  const { operands, has } = splitArguments(args);
  if (has("-n --dry-run") || operands.length === 0) return;
  for (const file of checkout.selectedBy(operands, cwd).filter(isTracked)) {
    file.index = undefined;
    if (!has("--cached")) file.work = undefined;
  }
};

/** The files at the top always stay. */
const sparseCheckout: Subcommand = (checkout, args) => {
  const [action, ...folders] = splitArguments(args).operands;
  if ((action !== "set" && action !== "init") || args.includes("--no-cone")) return;
  const kept = folders.length > 0 ? checkout.selectedBy(folders, checkout.top) : [];
  for (const file of checkout.files.values())
    if (file.name.includes("/") && file.index === file.work && !kept.includes(file)) file.work = undefined;
};

/** These may change files on the disk. */
export const CHANGES_FILES: ReadonlyMap<string, Subcommand> = new Map(
  Object.entries({
    stash,
    checkout: checkOut,
    switch: switchBranch,
    restore,
    reset,
    merge,
    pull,
    rebase,
    revert: pick(true),
    "cherry-pick": pick(false),
    rm: remove,
    clean,
    "sparse-checkout": sparseCheckout,
  }),
);

/** These change only what a later one finds. */
export const PREPARES: ReadonlyMap<string, Subcommand> = new Map(
  Object.entries({ add, commit, branch, tag: setRef, "update-ref": setRef, fetch }),
);
