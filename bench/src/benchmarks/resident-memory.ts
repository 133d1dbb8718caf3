import { createInterface } from "node:readline";
import { execa } from "execa";
import { chArguments, defaultProject, everydayRequests } from "../hook-timing.ts";
import { summarise } from "../measure.ts";
import type { Section } from "../report.ts";

const CALLS = 10_000;
const STRIDE = 2000;

/** As the client sends them: each field as text. */
const asArguments = (request: object): object =>
  Object.fromEntries(
    Object.entries(request).map(([key, value]) => [key, typeof value === "string" ? value : JSON.stringify(value)]),
  );

export default async function residentMemory(): Promise<Section[]> {
  const project = await defaultProject({}, "--fast");
  await project.ch(["log", "discovery", "decision", "The port comes from the settings", "--file", "src/app.ts"]);
  const options = { cwd: project.root, env: project.env, extendEnv: false, buffer: false };
  const server = execa(process.execPath, [chArguments(project)[0] ?? "", "serve"], options);
  const replies = createInterface(server.stdout)[Symbol.asyncIterator]();
  const send = async (id: number, method: string, params: object): Promise<void> => {
    server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    const { value } = await replies.next();
    if (!value || /"error"|systemMessage|deny/.test(value)) throw new Error(`The server answered ${value}`);
  };
  const requests = Object.entries(everydayRequests(project)).flatMap(([name, request]) =>
    name.includes("ToolUse") ? [request] : [],
  );
  const table: Section["table"] = [["Calls", "Resident memory", "Median call", "95th percentile"]];
  try {
    await send(0, "initialize", {
      protocolVersion: "2025-11-25",
      capabilities: {},
      clientInfo: { name: "bench", version: "1" },
    });
    const samples: number[] = [];
    for (let n = 1; n <= CALLS; n++) {
      const request = {
        session_id: "bench",
        cwd: project.root,
        tool_use_id: `toolu_${n}`,
        ...requests[n % requests.length]?.(n),
      };
      const start = performance.now();
      await send(n, "tools/call", { name: "hook", arguments: asArguments(request) });
      samples.push(performance.now() - start);
      if (n % STRIDE !== 0) continue;
      const { stdout } = await execa("ps", ["-o", "rss=", "-p", String(server.pid)]);
      const { median, p95 } = summarise(samples.splice(0));
      table.push([
        n.toLocaleString("en"),
        `${Math.round(Number(stdout) / 1024)} MB`,
        `${median.toFixed(2)} ms`,
        `${p95.toFixed(2)} ms`,
      ]);
    }
  } finally {
    server.stdin.end();
    await server;
    project.dispose();
  }
  const method =
    "One `ch serve` with every default plugin on answers PreToolUse and PostToolUse for Bash, Read and Edit in turn, over its stdio.";
  return [{ title: "The resident host's memory", method, table }];
}
