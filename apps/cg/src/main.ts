#!/usr/bin/env node
import { openTerminal } from "./output/terminal.ts";
import { runCg } from "./program.ts";

// A reader such as `head` may leave early.
process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  if (error.code !== "EPIPE") throw error;
});

const { env, argv } = process;
runCg(argv.slice(2), { cwd: process.cwd(), env, openTerminal: (options) => openTerminal(env, options) }).then(
  (code) => {
    process.exitCode = code;
  },
);
