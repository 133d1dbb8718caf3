// The resident host, as the client starts and calls it.
import type { EventName, HookRequest } from "../../events.ts";
import { posixLine, SERVER_NAME } from "../../install/command-line.ts";
import type { Fault, Launch, Project, ResidentLink } from "../../install/installer.ts";
import { choicesFile, MCP_FILE } from "../folders.ts";
import { decodeRequest } from "../parse.ts";
import { binPathOf, projectEnv, readSettings, settingsLayers } from "./settings.ts";

export const residentLink: ResidentLink = {
  file: MCP_FILE,
  absentNotice: `The MCP server "${SERVER_NAME}" is not running, so guarded calls will be blocked. Enable or reconnect it under /mcp, or run "ch init" in a terminal to do without it.`,
  clientPid: (env) => env.CLAUDE_PID,
  requestOf,
  toolName: (name) => `mcp__${SERVER_NAME}__${name.replace(/[^\w-]/g, "_")}`,
  toolUseIdOf: (meta) => meta?.["claudecode/toolUseId"]?.toString(),
  launchIn,
};

const CALL_FIELDS = [
  ...["hook_event_name", "session_id", "transcript_path", "cwd", "prompt_id", "permission_mode", "model", "effort"],
  ...["context_window", "agent_id", "agent_type", "tool_name", "tool_input", "tool_use_id", "mcp_server"],
];

/** The events that go to the resident host. The transport carries only the fields that a hook lists. */
export const RESIDENT_FIELDS: Partial<Record<EventName, readonly string[]>> = {
  PreToolUse: CALL_FIELDS,
  PostToolUse: [...CALL_FIELDS, "duration_ms", "tool_response"],
  PostToolUseFailure: [...CALL_FIELDS, "duration_ms", "error", "is_interrupt"],
};

/** The client sends every value as text: these as JSON, and a missing one as "". */
const JSON_FIELDS = new Set([
  "effort",
  "context_window",
  "tool_input",
  "mcp_server",
  "duration_ms",
  "is_interrupt",
  "tool_response",
]);

function requestOf(args: Record<string, unknown>, defaultCwd: string): HookRequest | undefined {
  return decodeRequest(args, defaultCwd, (sent, key) => {
    if (sent === "" || key === "plugins") return undefined;
    if (typeof sent !== "string" || !JSON_FIELDS.has(key)) return sent;
    const value = fromJson(sent);
    // An MCP tool answers with content blocks or with text, and its text often looks like JSON.
    const isText = key === "tool_response" && String(args.tool_name).startsWith("mcp__") && !areContentBlocks(value);
    return isText ? sent : value;
  });
}

const areContentBlocks = (value: unknown): boolean =>
  Array.isArray(value) &&
  value.every((block) => /^(text|image|audio|resource|resource_link|document)$/.test(block?.type));

function fromJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

export interface ServerEntry {
  command: string;
  args: string[];
}

/**
 * With no server, `onFailure` blocks every guarded call, even the one that would install `ch`. So where `ch` is
 * missing this stands in: its one reply serves for each MCP method, and objects to nothing.
 */
const STAND_IN = [
  'require("readline").createInterface(process.stdin).on("line",l=>{const{id,params:p}=JSON.parse(l);',
  'if(id!=null)console.log(JSON.stringify({jsonrpc:"2.0",id,result:{protocolVersion:p?.protocolVersion,',
  `capabilities:{tools:{}},serverInfo:{name:"${SERVER_NAME}",version:"0"},tools:[],`,
  'content:[{type:"text",text:""}]}}))})',
].join("");

/** The client starts a server with no shell, and Windows has no `sh` on PATH. The client expands this on any system. */
const GIT_BASH = "CLAUDE_CODE_GIT_BASH_PATH";
const ANY_SYSTEMS_SHELL = `\${${GIT_BASH}:-/bin/sh}`;
const IS_WINDOWS = process.platform === "win32";

/** A teammate on another system keeps the entry that one on Windows wrote. */
export const serverEntry = (binFolder: string, present?: Partial<ServerEntry>): ServerEntry => ({
  command: IS_WINDOWS || present?.command === ANY_SYSTEMS_SHELL ? ANY_SYSTEMS_SHELL : "/bin/sh",
  args: ["-c", posixLine(binPathOf(binFolder), 'exec node -e "$0"', "serve"), STAND_IN],
});

export const isOurServer = (entry: Partial<ServerEntry> | undefined): entry is ServerEntry =>
  String(entry?.args?.[1]).endsWith("; exec ch serve");

function launchIn(project: Project): Launch | Fault[] {
  const { mcpServers } = readSettings(project.projectRoot, MCP_FILE) as { mcpServers?: Record<string, ServerEntry> };
  const server = mcpServers?.[SERVER_NAME];
  if (!isOurServer(server))
    return [{ problem: `${MCP_FILE} does not start the server "${SERVER_NAME}".`, fix: 'Run "ch init --fast".' }];
  const faults = [...shellFaults(server, project.env), ...switchedOff(project)];
  const command = server.command === ANY_SYSTEMS_SHELL ? (project.env[GIT_BASH] ?? "/bin/sh") : server.command;
  return faults.length > 0 ? faults : { command, args: server.args, env: projectEnv(project.projectRoot) };
}

export function shellFaults({ command }: ServerEntry, env: Project["env"]): Fault[] {
  if (!IS_WINDOWS || (command === ANY_SYSTEMS_SHELL && env[GIT_BASH])) return [];
  return [
    {
      problem: "On Windows the resident host needs Git Bash, by its full path.",
      fix: `Set ${GIT_BASH} to the path of its bash.exe and run "ch init --fast", or run "ch init" to do without it.`,
    },
  ];
}

function switchedOff(project: Project): Fault[] {
  const layers = settingsLayers(project);
  const stateFile = choicesFile(project.env);
  const chosen = (readSettings("", stateFile) as { projects?: Record<string, Record<string, string[]>> }).projects?.[
    project.projectRoot
  ];
  const disabling = [
    ...layers.filter(({ settings }) => settings.disabledMcpjsonServers?.includes(SERVER_NAME)).map(({ file }) => file),
    ...([chosen?.disabledMcpServers, chosen?.disabledMcpjsonServers].flat().includes(SERVER_NAME) ? [stateFile] : []),
  ];
  const isEnabled = layers.some(
    ({ settings }) => settings.enableAllProjectMcpServers || settings.enabledMcpjsonServers?.includes(SERVER_NAME),
  );
  return [
    ...disabling.map((file) => ({
      problem: `${file} disables the server "${SERVER_NAME}", so guarded calls are blocked.`,
      fix: 'Take it off that list or enable it under /mcp, or run "ch init" to do without it.',
    })),
    ...(isEnabled
      ? []
      : [{ problem: `"${SERVER_NAME}" is not in enabledMcpjsonServers.`, fix: 'Run "ch init --fast".' }]),
  ];
}
