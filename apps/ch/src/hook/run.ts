import { existsSync } from "node:fs";
import type { Host } from "@capsule-hooks/core";
import { findRoots } from "@capsule-hooks/core/internal";
import { type EventName, type HookResponse, MAX_REQUEST_BYTES } from "@capsule-hooks/protocol";
import { parsePayload } from "@capsule-hooks/protocol/internal";
import { client, serveClient } from "../distribution.ts";
import type { HookArguments } from "../plugins-flag.ts";
import { readStdin, shieldProcess, writeAll } from "../stdio.ts";
import { limitsOfCaller } from "../trust/caller.ts";
import { answer, createHookHost, failureLine, oversizedRequest } from "./answer.ts";

const GUARDED_EVENTS: readonly EventName[] = ["PreToolUse", "PostToolUse"];

/** Answers the one request on stdin, and ends the process. */
export async function runHook({ only, client: clientName }: HookArguments, stdin?: Buffer): Promise<void> {
  const exit = shieldProcess();
  let host: Host | undefined;
  let head = "";
  const finish = ({ stdout, stderr, exitCode }: Omit<HookResponse, "exitCode"> & { exitCode: number }): never => {
    host?.close();
    writeAll(1, stdout);
    writeAll(2, stderr);
    return exit(exitCode);
  };
  const fail = (error: unknown): never => {
    const line = failureLine(error);
    // A block of any other event would lock the user out, or keep the agent from stopping.
    if (!client.announcesToolCall(head)) return finish({ stdout: "", stderr: line, exitCode: 1 });
    if (!client.lacks.includes("failureBlock")) return finish({ stdout: "", stderr: line, exitCode: 2 });
    return finish(client.render("PreToolUse", { decision: { kind: "block", reason: line.trimEnd() } }));
  };
  process.on("uncaughtException", fail);

  try {
    const bytes = stdin ?? readStdin(MAX_REQUEST_BYTES);
    head = bytes.toString("latin1", 0, 16 * 1024);
    if (clientName !== undefined) await serveClient(clientName);
    if (bytes.length > MAX_REQUEST_BYTES) throw oversizedRequest();
    const payload = parsePayload(new TextDecoder().decode(bytes));
    const request = client.parse(payload, client.projectDir(process.env) ?? process.cwd());
    if (!request) return exit(0);
    const folder = !client.runsHooksAtStart && existsSync(request.cwd) ? request.cwd : process.cwd();
    const roots = findRoots(folder, process.env, request, client);
    const event = request.hookEventName;
    const supervisor =
      client.lacks.includes("failureBlock") && GUARDED_EVENTS.includes(event)
        ? new (await import("./deadline.ts")).Deadline(event, (late) => finish(client.render(event, late)))
        : undefined;
    host = createHookHost({ ...roots, only, supervisor, ...(await limitsOfCaller(roots)) });
    finish(await answer(host, request));
  } catch (error) {
    fail(error);
  }
}
