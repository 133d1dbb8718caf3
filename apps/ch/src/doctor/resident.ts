import { delimiter, join } from "node:path";
import type { Finding } from "@capsule-hooks/sdk";
import { execa } from "execa";
import type { HookEntry } from "../install/hook-entries.ts";
import { isOurServer, MCP_FILE, type ServerEntry } from "../install/resident-entries.ts";
import { readSettings, settingsLayers } from "../install/settings.ts";
import { SERVER_NAME } from "../serve/transport-fields.ts";
import type { CheckResult } from "./checks.ts";
import { clientPath } from "./find-ch.ts";
import { judgeAnswer, PROBE_LIMIT_MS, probeRequest } from "./probe.ts";

/** Checks that the client will start the server, then starts it as the client would and sends it a real request. */
export async function checkResident(hook: HookEntry, projectRoot: string, claudeDir: string): Promise<CheckResult> {
  const server = (readSettings(projectRoot, MCP_FILE) as { mcpServers?: Record<string, ServerEntry> }).mcpServers?.[
    SERVER_NAME
  ];
  if (!isOurServer(server))
    return {
      findings: [{ problem: `${MCP_FILE} does not start the server "${SERVER_NAME}".`, fix: 'Run "ch init --fast".' }],
    };
  const findings = switchedOff(projectRoot, claudeDir);
  return findings.length > 0 ? { findings } : probeServer(server, hook, projectRoot);
}

function switchedOff(projectRoot: string, claudeDir: string): Finding[] {
  const layers = settingsLayers(projectRoot, claudeDir);
  // The client notes here what the user chose under /mcp.
  const stateFile = process.env.CLAUDE_CONFIG_DIR ? join(claudeDir, ".claude.json") : `${claudeDir}.json`;
  const chosen = (readSettings("", stateFile) as { projects?: Record<string, Record<string, string[]>> }).projects?.[
    projectRoot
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

async function probeServer({ command, args }: ServerEntry, hook: HookEntry, projectRoot: string): Promise<CheckResult> {
  const clientInfo = { name: "ch doctor", version: "1" };
  const call = { name: hook.tool, arguments: { plugins: hook.input?.plugins, ...probeRequest(projectRoot) } };
  const messages = [
    { id: 1, method: "initialize", params: { protocolVersion: "2025-11-25", capabilities: {}, clientInfo } },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/call", params: call },
  ];
  const env = { CLAUDE_PROJECT_DIR: projectRoot, PATH: clientPath().join(delimiter) };
  const server = execa(command, args, { cwd: projectRoot, env, timeout: PROBE_LIMIT_MS, reject: false });
  server.stdin.write(messages.map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`).join(""));
  let output = "";
  for await (const line of server) {
    const reply = line.startsWith("{") ? JSON.parse(line) : {};
    if (reply.id !== 2) continue;
    output = reply.result?.content?.[0]?.text ?? "";
    server.stdin.end();
  }
  const { stderr, shortMessage } = await server;
  return judgeAnswer(output, stderr || shortMessage);
}
