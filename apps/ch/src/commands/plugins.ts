import { availablePlugins, didYouMean, LOAD_LIMIT_MS, NO_SESSION, type OptionInfo } from "@capsule-hooks/core";
import { UserError } from "@capsule-hooks/sdk";
import { DEFAULTS } from "../builtins.ts";
import { paint, print, printJson } from "../terminal.ts";
import { withHost } from "../with-host.ts";

interface PluginInfo {
  name: string;
  /** As the config and `--plugins` spell it. */
  key: string;
  description: string | undefined;
  enabled: boolean;
  default: boolean;
  guard: boolean;
  events: string[];
  commands: string[];
  options: OptionInfo[];
}

export function listPlugins(name: string | undefined, flags: { json?: boolean }): Promise<void> {
  return withHost(undefined, async (plan, host) => {
    for (const problem of plan.problems) process.stderr.write(`ch: ${problem}\n`);
    const available = await availablePlugins(host, plan);
    const chosen = available.filter(({ key, manifest }) => [undefined, key, manifest.name].includes(name));
    if (name && chosen.length === 0)
      throw new UserError(
        `There is no plugin "${name}". ${didYouMean(
          name,
          available.map(({ key }) => key),
        )}`,
      );
    const plugins = await Promise.all(
      chosen.map(async (plugin): Promise<PluginInfo> => {
        const { key, manifest, runner } = plugin;
        return {
          name: manifest.name,
          key,
          description: manifest.description,
          enabled: plan.plugins.includes(plugin),
          default: DEFAULTS.includes(key),
          guard: manifest.guard,
          events: [...new Set(manifest.subscriptions.map(({ event }) => event))],
          commands: manifest.commands.filter(({ hidden }) => !hidden).map((command) => command.name),
          options: (await runner.run({ kind: "options" }, NO_SESSION, LOAD_LIMIT_MS)).result,
        };
      }),
    );
    if (flags.json) printJson({ plugins });
    else print(plugins.map(describe).join("\n\n"));
  });
}

function describe({ name, key, description, enabled, guard, options }: PluginInfo): string {
  const state = [enabled ? paint("green", "on") : "off", ...(guard ? ["guard"] : []), ...(key === name ? [] : [key])];
  const lines = options.map((option) => {
    const value = option.default === undefined ? "" : ` = ${JSON.stringify(option.default)}`;
    return `    ${paint("cyan", option.name)}: ${option.type}${value}${option.description ? paint("dim", `  ${option.description}`) : ""}`;
  });
  return [`${paint("bold", name)} (${state.join(", ")})`, ...(description ? [`  ${description}`] : []), ...lines].join(
    "\n",
  );
}
