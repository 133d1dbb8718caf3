import { resolve } from "node:path";
import { type Answer, block, type Context, type ShellAction } from "@capsule-hooks/sdk";
import { type Command, CommandLimitError, parseCommandLine, UNKNOWN } from "@capsule-hooks/shell";
import { powerShellReaderFor, relayedBy, remoteLineOf } from "@capsule-hooks/shell/internal";
import type { Policy } from "../policy.ts";
import { type Violation, verdict } from "../verdict.ts";
import { ProjectDisk } from "./disk.ts";
import { forcedIntoGit, gitClean } from "./git.ts";
import { Judge } from "./judge.ts";
import { accessesIn, type Line, onlySetsVariables, redirectAccesses } from "./line.ts";
import { holdsOnlyAssignments, reinstalls, showsOnlyNames } from "./routines.ts";
import { mayChangeWorkingTree, watch } from "./watch.ts";

/** How many times inline code may start a shell that runs inline code. */
const MAX_RELAYS = 3;

export async function guardBash(shell: ShellAction, policy: Policy, ctx: Context): Promise<Answer | undefined> {
  const disk = new ProjectDisk(policy, ctx.env, await powerShellReaderFor(shell.bashLine));
  const judge = new Judge(policy, ctx.env);
  const seen: Command[] = [];

  function judgeLine(source: string, cwd: string, relays: number): Command[] {
    const line = { source, commands: disk.parse(source, cwd), policy, disk };
    for (const command of line.commands) {
      seen.push(command);
      const start = judge.violations.length;
      const isGit = command.program === "git";
      for (const access of redirectAccesses(command)) if (access.does !== "run") judge.judge(access, command.cwd);
      const own = judge.violations.length;
      for (const access of [
        ...accessesIn(line, command),
        ...(isGit && !ctx.replaying ? gitClean(command, line.commands, ctx.env) : []),
      ])
        if (access.does !== "run") judge.judge(access, command.cwd);
        else if (relays < MAX_RELAYS) judgeLine(access.line, command.cwd, relays + 1);
      // Git may do as it likes with lockfiles and `.git`.
      if (isGit) judge.excuse(own, ({ kind }) => !/^(?:secret|settings|ask)$/.test(kind));
      judge.excuse(start, (violation) => isRoutine(violation, line, command));

      for (const path of isGit ? forcedIntoGit(command, ctx.env) : [])
        if (policy.kindOf(path) === "secret") judge.violations.push({ verb: "stage", kind: "secret", path });
      judge.violations.push(...remoteReads(line, command, 0));
      const relayed = relayedBy(command);
      if (relayed?.where === "here" && relays < MAX_RELAYS) judgeLine(relayed.line, command.cwd, relays + 1);
    }
    return line.commands;
  }

  let written: Command[];
  try {
    written = judgeLine(shell.bashLine, shell.cwd, 0);
  } catch (error) {
    if (!(error instanceof CommandLimitError)) throw error;
    return block(`${error.message} That is too much to check for protected files. Split it into smaller commands.`);
  }
  if (!ctx.replaying && seen.some(mayChangeWorkingTree)) {
    const { settingsTakenByGit } = await import("../hooks-off/judge.ts");
    const ifFails = (command: Command): Command[] =>
      written.includes(command) ? disk.parse(shell.bashLine, shell.cwd, written.indexOf(command)) : seen;
    judge.violations.push(...(await settingsTakenByGit({ commands: seen, ifFails }, policy, ctx)));
  }
  const answer = verdict(judge.violations, policy);
  if (answer?.kind !== "block" && !ctx.replaying) {
    const expected = [...judge.permitted, ...judge.violations.map(({ path }) => path)];
    watch(shell, { commands: seen, expected, policy }, ctx);
  }
  return answer;
}

function isRoutine({ verb, kind, path }: Violation, line: Line, command: Command): boolean {
  if (verb === "read")
    return onlySetsVariables(line, command) || (showsOnlyNames(command) && holdsOnlyAssignments(path));
  const later = line.commands.slice(line.commands.indexOf(command) + 1);
  return verb === "delete" && kind === "lockfile" && reinstalls(path, later);
}

/** The secret files that a command prints on another machine or in a container. Only their names can be judged. */
function remoteReads(outer: Line, command: Command, relays: number): Violation[] {
  const source = relays < MAX_RELAYS ? remoteLineOf(command) : undefined;
  if (source === undefined || (command.pipedTo && showsOnlyNames(command.pipedTo))) return [];
  const line = { ...outer, source, commands: parseCommandLine(source, { cwd: `/${UNKNOWN}` }) };
  return line.commands.flatMap((inner) => {
    const isHarmless = onlySetsVariables(line, inner) || showsOnlyNames(inner);
    const read = (isHarmless ? [] : [...redirectAccesses(inner), ...accessesIn(line, inner)]).flatMap((access) =>
      access.does === "read" || access.does === "load" ? resolve(inner.cwd, access.path.replace(/\.?\*+$/, "")) : [],
    );
    const secrets = read.filter((path) => line.policy.kindOf(path) === "secret");
    const own = secrets.map((path): Violation => ({ verb: "read", kind: "secret", path }));
    return [...own, ...remoteReads(line, inner, relays + 1)];
  });
}
