import type { Place, Plan } from "@capsule-hooks/core";
import { pluginGaps, pluginHooks } from "../install/claude-plugin.ts";
import { allowances } from "../install/needs.ts";
import { settingsLayers } from "../install/settings.ts";
import type { Check, CheckResult } from "./checks.ts";
import { probeCommand } from "./probe.ts";
import { hooksTurnedOff } from "./turned-off.ts";

/** They stand in for the checks of the settings, in a project that only the Claude Code plugin serves. */
export function claudePluginChecks(folder: string, plan: Plan, place: Place): Check[] {
  const command = pluginHooks(folder).find(({ event }) => event === "SessionStart")?.entry.command;
  if (!command) {
    const finding = { problem: `${folder} has no hooks.`, fix: "Install the plugin again." };
    return [["Claude Code plugin", () => ({ findings: [finding] })]];
  }
  const findings = [...pluginGaps(folder, plan), ...hooksTurnedOff(place)];
  return [
    ["Claude Code plugin", () => ({ detail: folder, findings })],
    ["permissions", () => suggestRules(plan, place)],
    ["hook request", () => probeCommand(command, place.projectRoot, { CLAUDE_PLUGIN_ROOT: folder })],
  ];
}

/** A prompt is no fault: a plugin cannot add permission rules, and Capsule grants nothing by itself. */
function suggestRules({ plugins }: Plan, { projectRoot, claudeDir }: Place): CheckResult | undefined {
  const given = settingsLayers(projectRoot, claudeDir).flatMap(({ settings }) => settings.permissions?.allow ?? []);
  const manifests = plugins.map(({ manifest }) => manifest);
  const rules = allowances(manifests, false)
    .map(({ rule }) => rule)
    .filter((rule) => !given.includes(rule));
  if (rules.length === 0) return undefined;
  return {
    detail: `Claude asks before it runs ch, unless you allow ${rules.join(", ")} under /permissions`,
    findings: [],
  };
}
