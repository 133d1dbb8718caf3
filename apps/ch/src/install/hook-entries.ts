import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { splitPlugins } from "../plugins-flag.ts";
import { HOOK_TOOL, SERVER_NAME } from "../serve/transport-fields.ts";
import { quote, unquote } from "../shell-quote.ts";
import type { NeededHook } from "./needs.ts";

/** One hook in the client's settings. */
export interface HookEntry {
  type?: string;
  command?: string;
  timeout?: number;
  onFailure?: string;
  server?: string;
  tool?: string;
  input?: Record<string, string>;
}

export interface HookGroup {
  matcher?: string;
  hooks: HookEntry[];
}

/** How the settings start `ch`. */
export interface Launch {
  plugins: readonly string[];
  /** Where a project's own `ch` is, from the project's root. */
  binFolder: string;
}

export const MISSING_NOTICE = JSON.stringify({ systemMessage: "Capsule is off. Run: npm i -D capsule-hooks" });

/** The events on which the user hears that `ch` is missing: at the start, and whenever a call goes unguarded. */
const TELLS_OF_MISSING = new Set(["SessionStart", "PreToolUse"]);

/**
 * The project's `ch` comes before a global one. A missing `ch` exits 0, since `onFailure` would otherwise block even
 * the call that installs it.
 */
export function commandEntry({ event, timeout, isGuarded }: NeededHook, { plugins, binFolder }: Launch): HookEntry {
  const ifMissing = TELLS_OF_MISSING.has(event) ? `exec echo '${MISSING_NOTICE}'` : "exit 0";
  const command = `${pathWith(binFolder)}; command -v ch >/dev/null || ${ifMissing}; exec ch ${pluginsFlag(plugins)}`;
  return { type: "command", command, timeout, ...(isGuarded && { onFailure: "block" }) };
}

export const pathWith = (binFolder: string): string => `PATH="$CLAUDE_PROJECT_DIR/${binFolder}:$PATH"`;

const pluginsFlag = (plugins: readonly string[]): string =>
  `--plugins=${plugins.length > 0 ? quote(plugins.join(",")) : ""}`;

/** The plugins of a command that `ch init` wrote, or nothing for anyone else's. */
export function pluginsOfCommand(entry: HookEntry): string[] | undefined {
  const list = /command -v ch >\/dev\/null .*; exec ch --plugins=('.*'|\S*)$/.exec(String(entry?.command))?.[1];
  return list === undefined ? undefined : splitPlugins(unquote(list));
}

export const isResident = (entry: HookEntry): boolean =>
  entry?.type === "mcp_tool" && entry.server === SERVER_NAME && entry.tool === HOOK_TOOL;

export const isOurs = (entry: HookEntry): boolean => isResident(entry) || pluginsOfCommand(entry) !== undefined;

/** In a monorepo, the package manager may have put `ch` above the project. */
export function binFolderOf(projectRoot: string): string {
  for (let folder = projectRoot; folder !== dirname(folder); folder = dirname(folder)) {
    const bin = join(folder, "node_modules", ".bin");
    if (existsSync(join(bin, "ch"))) return relative(projectRoot, bin).replaceAll(sep, "/");
    if (existsSync(join(folder, ".git"))) break;
  }
  return "node_modules/.bin";
}
