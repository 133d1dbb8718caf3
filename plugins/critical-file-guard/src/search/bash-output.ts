import { readFileSync } from "node:fs";
import { resolve } from "node:path";
import { statsOf } from "@capsule-hooks/files/internal";
import { type Answer, type Context, replaceOutput, type ShellAction, tellUser } from "@capsule-hooks/sdk";
import {
  type Command,
  CommandLimitError,
  parsePlainLine,
  powerShellReaderFor,
  type Search,
  searchOf,
  words,
} from "@capsule-hooks/shell/internal";
import { clip } from "@capsule-hooks/text/internal";
import type { Policy } from "../policy.ts";
import { byContent } from "./content.ts";
import { byFileName, type Tracer, withhold } from "./filter.ts";

const MAX_FILTERED_BYTES = 16 * 1024 * 1024;
/** About as much as the client previews of an output that it saved. */
const SHOWN_START = 2000;
const TOO_LONG = "[The rest is left out: it is too long to check for secrets. Narrow the command.]";
const KEEPS_LINES = words("head tail sort grep egrep tee less more wc");

interface BashOutput {
  stdout?: unknown;
  persistedOutputPath?: unknown;
  persistedOutputSize?: unknown;
}

interface ReadLine {
  commands: Command[];
  foundByChance?: ReadonlySet<string>;
}

/** `handedOver` are the secret files that a program of unknown habits was given, and may have printed. */
export async function filterBashOutput(
  shell: ShellAction<"after">,
  handedOver: string[],
  policy: Policy,
  ctx: Context,
): Promise<Answer | undefined> {
  const { event } = shell;
  const response = (event.hookEventName === "PostToolUse" ? event.toolResponse : { stdout: event.error }) as
    | BashOutput
    | undefined;
  if (typeof response?.stdout !== "string" || response.stdout === "") return undefined;
  const searched = await tracerFor(shell, policy, ctx);
  const given = handedOver.length > 0 && byContent([{ cwd: event.cwd, operands: handedOver }], policy);
  const trace: Tracer | undefined = given ? (line) => searched?.(line) ?? given(line) : searched;
  if (!trace) return undefined;
  if (event.hookEventName === "PostToolUseFailure") {
    // Masking has hidden the secret values of settings, or tells of them itself.
    const isCovered = (line: string): boolean =>
      policy.options.mask && /\[masked: |(?:^|[:-])(?:export )?\w+=|(?:^|:)#/.test(line);
    const filtered = withhold(response.stdout, (line) => (isCovered(line) ? undefined : trace(line)), policy);
    const why = "Claude Code does not let a hook filter the output of a command that fails.";
    return (
      filtered &&
      tellUser(`A command showed Claude lines from ${filtered.files}. ${why} Consider changing those secrets.`)
    );
  }
  const filtered = withhold(response.stdout, trace, policy);
  const { persistedOutputPath: saved, persistedOutputSize: _, ...unsaved } = response;
  // Whoever reads the response next, Claude or a plugin, must not be led to a file that still holds secrets.
  if (typeof saved === "string" && !ctx.replaying && !(await filterSavedOutput(saved, trace, policy)))
    return replaceOutput({
      ...unsaved,
      stdout: `${clip(filtered?.text ?? response.stdout, SHOWN_START)}\n${TOO_LONG}`,
    });
  return filtered && replaceOutput({ ...response, stdout: filtered.text });
}

async function tracerFor(
  { event, cwd: start, bashLine }: ShellAction<"after">,
  policy: Policy,
  ctx: Context,
): Promise<Tracer | undefined> {
  // Where the line began is inferred from where it ended, so it is read from each likely folder.
  const starts = [...new Set([start, policy.root, event.cwd])];
  const found = wideSearches(await readLine(bashLine, starts, policy, ctx));
  if (found.length === 0) return undefined;
  const named = byFileName([...new Set([...found.map(({ search }) => search.cwd), event.cwd])], policy);
  const unnamed = found.filter(({ command, search }) => !search.namesFiles || isReworked(command));
  if (unnamed.length === 0) return named;
  const compared = byContent(
    unnamed.map(({ search }) => search),
    policy,
  );
  return (line) => named(line) ?? compared(line);
}

/** A plain line has no word that a listing could fill in, and so needs no parser. */
async function readLine(source: string, starts: string[], policy: Policy, ctx: Context): Promise<ReadLine> {
  const plain = starts.flatMap((cwd) => parsePlainLine(source, cwd)?.commands ?? []);
  if (plain.length > 0) return { commands: plain };
  const { ProjectDisk } = await import("../bash/disk.ts");
  const disk = new ProjectDisk(policy, ctx.env, await powerShellReaderFor(source));
  const commands = starts.flatMap((cwd) => {
    try {
      return disk.parse(source, cwd);
    } catch (error) {
      if (error instanceof CommandLimitError) return [];
      throw error;
    }
  });
  return { commands, foundByChance: disk.foundByChance };
}

/** The searches that print lines from files which the line does not name. */
function wideSearches({ commands, foundByChance }: ReadLine): { command: Command; search: Search }[] {
  return commands.flatMap((command) => {
    const search = searchOf(command);
    if (!search) return [];
    // The files that `grep -rl` finds may be printed by the next command.
    const handsOnNames =
      command.captured || command.pipedTo?.wrappers.includes("xargs") || command.pipedTo?.program === "read";
    if (!search.printsLines)
      return search.recursive && handsOnNames ? [{ command, search: { ...search, namesFiles: false } }] : [];
    const isFed = command.wrappers.some((name) => /^(?:xargs|find|parallel)$/.test(name));
    const paths = search.operands.map((operand) => resolve(search.cwd, operand));
    const isOneFile = paths.length === 1 && statsOf(paths[0] ?? "")?.isFile();
    const isWide =
      isFed ||
      (search.recursive && !isOneFile) ||
      paths.some((path) => path.includes("\0") || foundByChance?.has(path));
    return isWide ? [{ command, search: isFed ? { ...search, namesFiles: false } : search }] : [];
  });
}

function isReworked(command: Command): boolean {
  for (let next = command.pipedTo; next; next = next.pipedTo)
    if (!KEEPS_LINES.has(next.program) || searchOf(next)?.printsFragments) return true;
  return command.captured;
}

/** The client saves long output to a file and invites Claude to read it. False if the file is too large to filter. */
async function filterSavedOutput(path: string, trace: Tracer, policy: Policy): Promise<boolean> {
  const stats = statsOf(path);
  if (!stats?.isFile()) return true;
  if (stats.size > MAX_FILTERED_BYTES) return false;
  const filtered = withhold(readFileSync(path, "utf8"), trace, policy);
  if (filtered) await (await import("write-file-atomic")).default(path, filtered.text);
  return true;
}
