import { type ActivePlugin, availablePlugins, type Manifest, type Place, runCommand } from "@capsule-hooks/core";
import type { Command } from "commander";
import { commandIo } from "../terminal.ts";
import { withHost } from "../with-host.ts";

type Declared = Manifest["commands"][number];

/** `ch`'s own commands come first. Where two plugins declare one name, the first has it. */
export function addPluginCommands(program: Command, typed: string | undefined): Promise<void> {
  const reserved = program.commands.map((command) => command.name());
  return withHost(undefined, async (plan, host) => {
    const taken = new Set<string>();
    for (const plugin of await availablePlugins(host, plan))
      for (const declared of plugin.manifest.commands) {
        if (taken.has(declared.name) || reserved.includes(declared.name.split(" ")[0] ?? "")) continue;
        taken.add(declared.name);
        define(commandAt(program, declared), declared, plugin, host.place);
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

function define(command: Command, declared: Declared, plugin: ActivePlugin, place: Place): void {
  command.description(declared.description);
  if (declared.args) command.arguments(declared.args);
  for (const [flag, description] of Object.entries(declared.flags ?? {})) command.option(flag, description);
  // Commander would take a quoted sentence such as "--force is needed" for a flag.
  const takesText = Boolean(declared.args?.includes("..."));
  command.allowUnknownOption(takesText);
  command.action(() => {
    if (takesText) refuseUnknownFlag(command);
    const input = { args: command.args, flags: command.opts() };
    return runCommand(place, plugin, { name: declared.name, input }, commandIo());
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
