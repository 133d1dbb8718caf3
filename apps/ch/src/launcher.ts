#!/usr/bin/env node
import { writeSync } from "node:fs";
import { orNothing } from "@capsule-hooks/files/internal";
import { MAX_REQUEST_BYTES } from "@capsule-hooks/protocol";
import { launch } from "@capsule-hooks/start-up/internal";
import { isTerminal, readStdin } from "./stdio.ts";

declare const MAIN_CHUNK: string;

/** Each of the commonest events has a code cache of its own. A wrong guess at the event only costs a little time. */
const EVENTS = ["PreToolUse", "PostToolUse", "UserPromptSubmit", "Stop"];

const args = process.argv.slice(2);

try {
  const isPlainHook = args.every((argument) => argument.startsWith("--plugins=") || argument.startsWith("--client="));
  // What cannot be read here is tried again by the hook, which says what is wrong.
  const request = isPlainHook && !isTerminal(0) ? orNothing(() => readStdin(MAX_REQUEST_BYTES)) : undefined;
  const head = request?.toString("latin1", 0, 4096) ?? "";
  const isHook = args.every((argument) => argument.startsWith("--plugin") || argument.startsWith("--client"));
  const { start } = launch<typeof import("./main.ts")>({
    folder: __dirname,
    mainChunk: MAIN_CHUNK,
    require,
    use: isHook ? (EVENTS.find((event) => head.includes(`"${event}"`)) ?? "hook") : "command",
    // The resident host changes V8's flags, and code that is cached under those would be refused.
    mayWriteCache: args[0] !== "serve",
  });
  start(args, request);
} catch (error) {
  writeSync(2, `ch could not start: ${(error as Error).message.split("\n")[0]}. Install Capsule again.\n`);
  process.exitCode = 1;
}
