import type { Command, CommandContext, CommandInput } from "@capsule-hooks/sdk";
import { callerOf } from "./caller.ts";
import { infoOf, openContext, type Place } from "./context.ts";
import type { Host } from "./host.ts";
import { ledgerLog } from "./log/ledger.ts";
import type { Plan } from "./plan.ts";
import { type ActivePlugin, Catalog } from "./plugins/catalog.ts";
import { secretGlobsOf } from "./plugins/manifest.ts";
import type { SessionKey } from "./session.ts";

/** The plugins that run, then the built-in ones that do not: their commands work whatever the config. */
export async function availablePlugins(host: Host, plan: Plan): Promise<ActivePlugin[]> {
  const running = new Set(plan.plugins.map(({ manifest }) => manifest.name));
  const catalog = new Catalog(host.place, host.options.distribution, host.options.config ? "idle-given" : "idle");
  const idle: ActivePlugin[] = [];
  for (const key of Object.keys(host.options.distribution.builtins).filter((name) => !running.has(name))) {
    const options = plan.config.entries?.get(key) || {};
    const { plugin } = await catalog.find(key, { options, config: plan.config.code });
    if (plugin) idle.push(plugin);
  }
  catalog.save();
  return [...plan.plugins, ...idle];
}

/** The terminal, or whatever stands in for it. */
export interface CommandIo extends Pick<CommandContext, "cwd" | "write" | "progress" | "confirm" | "signal"> {
  warn(text: string): void;
}

export async function runCommand(
  place: Place,
  plugin: ActivePlugin,
  call: { name: Command["name"]; input: CommandInput; secretGlobs?: readonly string[] },
  { warn, signal, ...io }: CommandIo,
): Promise<void> {
  const command = (await plugin.load()).commands.find(({ name }) => name === call.name);
  const caller = await callerOf(place.env, place.stateDir);
  const session = { sessionId: caller?.sessionId, agentId: undefined };
  const client = caller ? infoOf(caller.client) : place.client;
  const { ctx, log, close } = openContext(plugin.manifest.name, {
    place: { ...place, client },
    session,
    signal: () => signal,
    isPatient: true,
  });
  try {
    const text = await command?.run(call.input, { ...ctx, ...io, secretGlobs: call.secretGlobs });
    if (text) io.write(text.endsWith("\n") ? text : `${text}\n`);
  } finally {
    close();
    for (const warning of log.warnings) warn(warning);
    bookFetched(place, "command", plugin, log.sentCharacters);
  }
}

/** Runs the commands that are marked `warmsUp`. What one fails to do is left to the first call that needs it. */
export async function warmUp({ plugins }: Plan, session: SessionKey): Promise<void> {
  const secretGlobs = secretGlobsOf(plugins);
  for (const { manifest, runner } of plugins)
    for (const { name } of manifest.commands.filter(({ warmsUp }) => warmsUp))
      await runner.run({ kind: "warm-up", name, secretGlobs }, session, TOOL_LIMIT_MS).catch(() => {});
}

export async function runTool(
  place: Place,
  plugin: ActivePlugin,
  call: { name: string; input: unknown; secretGlobs?: readonly string[] },
  session: SessionKey,
): Promise<string> {
  const { result } = await plugin.runner.run({ kind: "tool", ...call }, session, TOOL_LIMIT_MS);
  bookFetched(place, "tool", plugin, result.length);
  return result;
}

const TOOL_LIMIT_MS = 60_000;

function bookFetched(place: Place, event: "command" | "tool", plugin: ActivePlugin, fetched: number): void {
  if (fetched > 0)
    ledgerLog(place.stateDir).append({
      at: Date.now(),
      event,
      plugins: [{ name: plugin.manifest.name, ms: 0, fetched }],
    });
}
