import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { postToolUse, preToolUse } from "@capsule-hooks/testing";
import { expect, onTestFinished } from "vitest";
import { BINS, buildLog } from "./files.ts";

/** Runs `ch` or `cg` under `wrapper`, a command that sets up a fault and then runs its arguments. */
export function runUnder(project, wrapper, [program, ...args], options = {}) {
  const [first, ...rest] = [...wrapper, process.execPath, BINS[program], ...args];
  return project.run(first, rest, { ...options, env: { CLAUDE_PROJECT_DIR: project.root, ...options.env } });
}

const payloadOf = (project, event) => ({ sessionId: "s", toolUseId: "toolu_1", cwd: project.root, ...event });

function replyOf(stdout) {
  const { hookSpecificOutput: own = {}, systemMessage = "", decision, reason } = JSON.parse(stdout || "{}");
  return {
    isBlocked: own.permissionDecision === "deny" || decision === "block",
    reason: own.permissionDecisionReason ?? reason ?? "",
    context: own.additionalContext ?? "",
    output: own.updatedToolOutput,
    notice: systemMessage,
  };
}

export function coldHost(project, wrapper = []) {
  return async (event) => {
    const input = JSON.stringify(payloadOf(project, event));
    const { exitCode, stdout, stderr } = await runUnder(project, wrapper, ["ch"], { input });
    const reply = exitCode === 2 && !stdout ? { isBlocked: true, reason: stderr } : replyOf(stdout);
    expect(exitCode, stderr).toBe(reply.isBlocked ? 2 : 0);
    return reply;
  };
}

/** One `ch serve` for all the calls, which fail if it ends. As in the client, only tool events go to it. */
export function residentHost(project, wrapper = []) {
  const [first, ...rest] = [...wrapper, process.execPath, BINS.ch, "serve"];
  const env = { ...project.env, CLAUDE_PROJECT_DIR: project.root };
  const server = spawn(first, rest, { cwd: project.root, env, stdio: ["pipe", "pipe", "inherit"] });
  const closed = once(server, "close");
  server.stdin.on("error", () => {});
  onTestFinished(() => server.stdin.end() && closed);
  const waiting = [];
  createInterface(server.stdout).on("line", (line) => {
    const message = JSON.parse(line);
    waiting[message.id]?.(message.result);
  });
  const write = (message) => server.stdin.write(`${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const request = (method, params) =>
    Promise.race([
      new Promise((resolve) => write({ id: waiting.push(resolve) - 1, method, params })),
      closed.then(() => Promise.reject(new Error("ch serve ended"))),
    ]);
  const clientInfo = { name: "test", version: "1" };
  const ready = request("initialize", { protocolVersion: "2025-11-25", capabilities: {}, clientInfo });

  return async (event) => {
    await ready;
    if (!event.toolName) return coldHost(project, wrapper)(event);
    const fields = Object.entries(payloadOf(project, event)).map(([key, value]) => [
      key.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
      typeof value === "string" ? value : JSON.stringify(value),
    ]);
    const { content } = await request("tools/call", { name: "hook", arguments: Object.fromEntries(fields) });
    return replyOf(content[0].text);
  };
}

export const HOSTS = [
  ["the cold hook", coldHost],
  ["ch serve", residentHost],
];

export const bashResult = (stdout) =>
  postToolUse("Bash", { command: "make" }, { stdout, stderr: "", interrupted: false, isImage: false });

export const FILES = { "src/pay.ts": "export const cents = 1;\n", ".env": "KEY=1\n", ".gitignore": ".env\n" };

/** Long enough for dry-enforcer to look it up. */
const NEW_FUNCTION = `export function totalOf(lines: Line[], rate: number): number {
  let total = 0;
  for (const line of lines) {
    if (line.quantity <= 0) continue;
    total += line.price * line.quantity - (line.discount ?? 0);
  }
  const tax = Math.round(total * rate);
  return total + tax;
}
`;

/** Plays a turn with the default plugins: the guards must block what they should, and nothing else may be blocked. */
export async function expectGuardedTurn(project, send, sessionId = "s") {
  const file_path = project.path("src/pay.ts");
  const everyday = [
    { hookEventName: "SessionStart", source: "startup" },
    { hookEventName: "UserPromptSubmit", prompt: "How is money kept in cents? Always use pnpm here." },
    postToolUse("Read", { file_path }, {}),
    preToolUse("Edit", { file_path, old_string: "1", new_string: "2" }),
    preToolUse("Bash", { command: "make" }),
    bashResult(buildLog(sessionId)),
    preToolUse("Write", { file_path: project.path("src/total.ts"), content: NEW_FUNCTION }),
    { hookEventName: "Stop", lastAssistantMessage: "Done." },
  ];
  const replies = [];
  for (const event of everyday) replies.push(await send({ ...event, sessionId }));
  expect(replies.filter(({ isBlocked }) => isBlocked)).toEqual([]);
  const refusal = await send(preToolUse("Bash", { command: "cat .env" }, { sessionId }));
  expect(refusal.reason).toMatch(/^\[critical-file-guard\] (?!This guard failed).*\.env/);

  const notices = [...replies, refusal].flatMap(({ notice }) => notice.split("\n")).filter(Boolean);
  expect(notices.join("\n")).not.toMatch(/crashed|\n\s+at |undefined|Cannot read prop|is not (a function|iterable)/);
  return { notices, context: replies.map(({ context }) => context).join("\n"), trimmed: replies[5].output };
}

/** A failed command says what went wrong on one line, with no stack trace. */
export function expectRefusal({ exitCode, stderr }, cause) {
  expect(stderr).toMatch(cause);
  expect(stderr).toMatch(/^.+\n$/);
  expect(exitCode).toBe(1);
}

export const remember = (project, text, wrapper = []) =>
  runUnder(project, wrapper, ["ch", "log", "discovery", "decision", text]);

export async function recalled(project, query, wrapper = []) {
  const { stdout, stderr } = await runUnder(project, wrapper, ["ch", "recall", query, "--limit=1000", "--json"]);
  expect(stdout, stderr).not.toBe("");
  return JSON.parse(stdout).map(({ text }) => text);
}
