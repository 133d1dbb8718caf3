import { type Command, parseCommandLine } from "@capsule-hooks/shell";

const words = (list: string): ReadonlySet<string> => new Set(list.split(" "));

/** Programs that show what they are given: a file, if they start a pipeline. */
const VIEWERS = words(
  "cat bat batcat tac head tail less more nl sed awk gawk cut jq yq xxd hexdump od zcat diff colordiff man pdftotext",
);
/** After a viewer, these only narrow or arrange what it shows. */
const FILTERS = words("grep egrep rg sort uniq tr column col fold expand rev tee delta");
const GIT_VIEWS = words("diff show blame annotate log cat-file diff-tree range-diff");
const GIT_OPTIONS_WITH_VALUE = words("-C -c --git-dir --work-tree --namespace");

/** Whether a command line shows Claude something that it asked for in order to read it, such as a file or a diff. */
export function isReading(line: string): boolean {
  try {
    return parseCommandLine(line).some((command) => startsReading(command) && reachesClaude(command));
  } catch {
    // Too long or too deep to judge, and so no plain look at a file.
    return false;
  }
}

function startsReading({ program, args, pipedFrom, wrappers, input }: Command): boolean {
  if (program === "git") return isGitView(args);
  if (program === "gh" || program === "glab") return args[1] === "diff" || (args[1] === "view" && args[0] !== "run");
  if (!VIEWERS.has(program) || input !== undefined) return false;
  const editsInPlace =
    (program === "sed" || program === "yq") && args.some((arg) => /^(?:-[a-zA-Z]*i|--in-?place)/.test(arg));
  return !editsInPlace && (!pipedFrom || wrappers.includes("xargs"));
}

function isGitView(args: readonly string[]): boolean {
  const at = args.findIndex((arg, index) => !arg.startsWith("-") && !GIT_OPTIONS_WITH_VALUE.has(args[index - 1] ?? ""));
  return GIT_VIEWS.has(args[at] ?? "") || (args[at] === "stash" && args[at + 1] === "show");
}

function reachesClaude({ captured, redirects, pipedTo }: Command): boolean {
  if (captured || redirects.some(({ descriptor, mode }) => descriptor === 1 && mode !== "read")) return false;
  return !pipedTo || ((VIEWERS.has(pipedTo.program) || FILTERS.has(pipedTo.program)) && reachesClaude(pipedTo));
}
