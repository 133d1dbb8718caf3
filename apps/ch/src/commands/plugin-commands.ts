import { type ActivePlugin, availablePlugins, type Manifest, type Place, runCommand } from "@capsule-hooks/core";
import { secretGlobsOf } from "@capsule-hooks/core/internal";
import type { CommandInput } from "@capsule-hooks/sdk";
import type { Command } from "commander";
import { commandIo } from "../terminal.ts";
import { type Limits, limitsOfCaller } from "../trust/caller.ts";
import { hasConfig, limitsUnlessTrusted } from "../trust/untrusted.ts";
import { currentRoots, withHostFor } from "../with-host.ts";

type Declared = Manifest["commands"][number];

const UNTRUSTED_HINT = `This folder is not trusted, so its config was not read. After "ch trust", ch would also look among the project's own plugins.`;

type Run = (plugin: ActivePlugin, call: Parameters<typeof runCommand>[2], place: Place) => Promise<void>;

/**
 * Parses the arguments with the plugins' commands added. A project that is not trusted is not loaded to learn what
 * they mean, but only once they have turned out to name a built-in command.
 */
export async function runWithPluginCommands(createProgram: () => Command, args: string[]): Promise<void> {
  const roots = currentRoots();
  const parse = async (program: Command, limits: Limits, run: Run): Promise<void> => {
    await addPluginCommands(program, args[0], limits, run);
    await program.parseAsync(args, { from: "user" });
  };
  const run: Run = (plugin, call, place) => runCommand(place, plugin, call, commandIo());
  const runAsConfigured = async (): Promise<void> => parse(createProgram(), await limitsOfCaller(roots), run);

  const limits = limitsUnlessTrusted(roots);
  if (!limits.config || !(limits.apartDir || hasConfig(roots.configRoot))) return runAsConfigured();
  const program = createProgram();
  program.addHelpText("after", `\n${UNTRUSTED_HINT}`).configureOutput({
    outputError: (text, write) => write(text.includes("unknown command") ? `${text}${UNTRUSTED_HINT}\n` : text),
  });
  return parse(program, limits, runAsConfigured);
}

/** `ch`'s own commands come first. Where two plugins declare one name, the first has it. */
function addPluginCommands(program: Command, typed: string | undefined, limits: Limits, run: Run): Promise<void> {
  const reserved = program.commands.map((command) => command.name());
  return withHostFor({ ...currentRoots(), ...limits }, async (plan, host) => {
    const taken = new Set<string>();
    for (const plugin of await availablePlugins(host, plan))
      for (const declared of plugin.manifest.commands) {
        if (taken.has(declared.name) || reserved.includes(declared.name.split(" ")[0] ?? "")) continue;
        taken.add(declared.name);
        define(commandAt(program, declared), declared, (input) =>
          run(plugin, { name: declared.name, input, secretGlobs: secretGlobsOf(plan.plugins) }, host.place),
        );
      }
    summariseGroups(program);
    const isKnown = program.commands.some((command) => command.name() === typed);
    if (plan.isConfigBroken || !isKnown) for (const problem of plan.problems) process.stderr.write(`ch: ${problem}\n`);
  });
}

function commandAt(program: Command, { name, hidden }: Declared): Command {
  return name.split(" ").reduce((parent, word, index, words) => {
    const existing = parent.commands.find((command) => command.name() === word);
    return existing ?? parent.command(word, { hidden: hidden && index === words.length - 1 });
  }, program);
}

function define(command: Command, declared: Declared, run: (input: CommandInput) => Promise<void>): void {
  command.description(declared.description);
  if (declared.args) command.arguments(declared.args);
  for (const [flag, description] of Object.entries(declared.flags ?? {})) command.option(flag, description);
  // Commander would take a quoted sentence such as "--force is needed" for a flag.
  const takesText = Boolean(declared.args?.includes("..."));
  command.allowUnknownOption(takesText);
  command.action(() => {
    if (takesText) refuseUnknownFlag(command);
    return run({ args: command.args, flags: command.opts() });
  });
}

function refuseUnknownFlag(command: Command): void {
  const end = process.argv.indexOf("--");
  const beforeEnd = end < 0 ? process.argv : process.argv.slice(0, end);
  const flag = command.args.find((word) => /^-[^\s\d]\S*$/.test(word) && beforeEnd.includes(word));
  if (flag) command.error(`error: unknown option '${flag}'. If it is part of the text, put -- before the text.`);
}

/** A first word that is only shared, such as `log`, is described by the words that can follow it. */
function summariseGroups(command: Command): void {
  const visible = command
    .createHelp()
    .visibleCommands(command)
    .map((child) => child.name());
  if (!command.description()) command.description(visible.filter((name) => name !== "help").join(" | "));
  command.commands.forEach(summariseGroups);
}
