// Capsule as a Claude Code plugin, whose hooks are fixed. `apps/claude-plugin` holds its files.
import { join } from "node:path";
import type { Plan } from "@capsule-hooks/core";
import type { Finding } from "@capsule-hooks/sdk";
import { unmetHooks } from "./needs.ts";
import { allHooks, type PlacedHook, readSettings, settingsLayers } from "./settings.ts";

const MARKETPLACE = "capsule-hooks";
const PLUGIN_ID = `capsule@${MARKETPLACE}`;

type Marketplaces = Record<string, { source?: { source?: string; path?: string } }>;

interface InstalledPlugins {
  plugins?: Record<string, { installPath?: string; projectPath?: string }[]>;
}

/** The plugin's folder, if the client runs it in this project. */
export function enabledPluginFolder(projectRoot: string, claudeDir: string): string | undefined {
  const switches = settingsLayers(projectRoot, claudeDir).map(({ settings }) => settings.enabledPlugins?.[PLUGIN_ID]);
  if (!switches.find((isOn) => isOn !== undefined)) return undefined;
  const { source } = (readSettings(claudeDir, "plugins/known_marketplaces.json") as Marketplaces)[MARKETPLACE] ?? {};
  // The client runs a local marketplace's plugin where it lies, and not the copy that it has made.
  if (source?.source === "directory" && source.path) return join(source.path, "apps", "claude-plugin");
  const { plugins } = readSettings(claudeDir, "plugins/installed_plugins.json") as InstalledPlugins;
  return plugins?.[PLUGIN_ID]?.find(({ projectPath = projectRoot }) => projectPath === projectRoot)?.installPath;
}

export const pluginHooks = (folder: string): PlacedHook[] => allHooks(readSettings(folder, "hooks/hooks.json"));

/** What the config asks for that the plugin's hooks never send. */
export function pluginGaps(folder: string, plan: Plan): Finding[] {
  const hooks = pluginHooks(folder);
  return plan.plugins.flatMap(({ key, manifest }) => {
    const events = unmetHooks([manifest], hooks, false).map(({ event }) => event);
    if (events.length === 0) return [];
    const problem = `Capsule's Claude Code plugin does not send ${key} all that it needs of ${events.join(", ")}.`;
    return [{ problem, fix: 'Run "npm install -D capsule-hooks" and "npx ch init" in this project.' }];
  });
}
