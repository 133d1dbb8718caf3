// A Claude Code plugin cannot adapt its hooks to a project, so it has those that `ch init` writes for all the built-ins.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { manifestOf } from "../packages.mjs";
import { root } from "../run.mjs";

const FOLDER = "apps/claude-plugin";
/** Leaves room for a project's own plugins. The host ends each handler at its own limit. */
const LEAST_TIMEOUT_SECONDS = 600;

const json = (value) => `${JSON.stringify(value, null, 2)}\n`;

function pluginGroup(event, { matcher, hooks: [entry] }) {
  const command = `sh "\${CLAUDE_PLUGIN_ROOT}/hooks/run.sh" ${event}`;
  const timeout = Math.max(entry.timeout, LEAST_TIMEOUT_SECONDS);
  // A project's own guard may watch any tool.
  if (event === "PreToolUse") return { hooks: [{ ...entry, command, timeout, onFailure: "block" }] };
  return { matcher, hooks: [{ ...entry, command, timeout }] };
}

export function claudePluginFiles(plugins, ask, project) {
  ask("ch", "init", "--yes", `--plugins=${plugins.map(({ key }) => key).join(",")}`);
  const settings = JSON.parse(readFileSync(join(project, ".claude/settings.json"), "utf8"));
  const hooks = Object.entries(settings.hooks).map(([event, [group]]) => [event, [pluginGroup(event, group)]]);
  const commands = join(project, ".claude/commands");
  const { version, description, license } = manifestOf(root);
  const manifest = { name: "capsule", version, description, author: { name: "Capsule" }, license };
  return {
    [`${FOLDER}/.claude-plugin/plugin.json`]: json(manifest),
    [`${FOLDER}/hooks/hooks.json`]: json({ hooks: Object.fromEntries(hooks) }),
    ...Object.fromEntries(
      (existsSync(commands) ? readdirSync(commands) : []).map((name) => [
        `${FOLDER}/commands/${name}`,
        readFileSync(join(commands, name), "utf8").replace(/^<!--.*-->\n/m, ""),
      ]),
    ),
  };
}
