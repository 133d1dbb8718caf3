import { realpathSync } from "node:fs";
import { createInterface } from "node:readline";
import { execa } from "execa";
import { onTestFinished } from "vitest";

/** One `ch serve`, which takes any number of requests at once and gives each answer's JSON. */
export function residentOf(project) {
  const options = { cwd: project.root, env: project.env, extendEnv: false, reject: false, buffer: false };
  const server = execa(process.execPath, [realpathSync(project.path("node_modules/.bin/ch")), "serve"], options);
  onTestFinished(async () => void (await (server.stdin.end() && server)));
  const waiting = [];
  createInterface(server.stdout).on("line", (line) => {
    const { id, result } = JSON.parse(line);
    waiting[id](JSON.parse(result.content[0].text || "{}"));
  });
  return (event) =>
    new Promise((resolve) => {
      const fields = Object.entries({ sessionId: "s", cwd: project.root, ...event }).map(([key, value]) => [
        key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
        typeof value === "string" ? value : JSON.stringify(value),
      ]);
      const params = { name: "hook", arguments: Object.fromEntries(fields) };
      const message = { jsonrpc: "2.0", id: waiting.push(resolve) - 1, method: "tools/call", params };
      server.stdin.write(`${JSON.stringify(message)}\n`);
    });
}
