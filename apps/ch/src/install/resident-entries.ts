import { HOOK_TOOL, RESIDENT_FIELDS, SERVER_NAME } from "../serve/transport-fields.ts";
import { type HookEntry, type Launch, MISSING_NOTICE, pathWith } from "./hook-entries.ts";
import type { NeededHook } from "./needs.ts";

export const MCP_FILE = ".mcp.json";

export interface ServerEntry {
  command: string;
  args: string[];
}

/** Returns nothing for an event that stays with a command hook. */
export function residentEntry({ event, timeout, isGuarded }: NeededHook, { plugins }: Launch): HookEntry | undefined {
  const fields = RESIDENT_FIELDS[event];
  if (!fields) return undefined;
  const input = { plugins: plugins.join(","), ...Object.fromEntries(fields.map((field) => [field, `\${${field}}`])) };
  return {
    type: "mcp_tool",
    server: SERVER_NAME,
    tool: HOOK_TOOL,
    input,
    timeout,
    ...(isGuarded && { onFailure: "block" }),
  };
}

/**
 * With no server, `onFailure` blocks every guarded call, even the one that would install `ch`. So where `ch` is
 * missing this stands in: its one reply serves for each MCP method, and tells the user how to install.
 */
const STAND_IN = [
  'require("readline").createInterface(process.stdin).on("line",l=>{const{id,params:p}=JSON.parse(l);',
  'if(id!=null)console.log(JSON.stringify({jsonrpc:"2.0",id,result:{protocolVersion:p?.protocolVersion,',
  `capabilities:{tools:{}},serverInfo:{name:"${SERVER_NAME}",version:"0"},tools:[],`,
  'content:[{type:"text",text:p?.arguments?.hook_event_name=="PreToolUse"?process.argv[1]:""}]}}))})',
].join("");

export const serverEntry = ({ binFolder }: Launch): ServerEntry => ({
  command: "sh",
  args: [
    "-c",
    `${pathWith(binFolder)}; command -v ch >/dev/null || exec node -e "$0" "$1"; exec ch serve`,
    STAND_IN,
    MISSING_NOTICE,
  ],
});

export const isOurServer = (entry: Partial<ServerEntry> | undefined): entry is ServerEntry =>
  String(entry?.args?.[1]).endsWith("; exec ch serve");
