import { causeOf, PLUGIN_PROCESS_ARGUMENT, sentence } from "@capsule-hooks/core";
import { LEND_ARGUMENT } from "@capsule-hooks/protocol/internal";
import { distribution } from "./distribution.ts";
import { runHook } from "./hook/run.ts";
import { FAILING_OUTPUT_ARGUMENT, hookArguments } from "./plugins-flag.ts";
import { isTerminal, writeAll } from "./stdio.ts";

async function main(args: string[], request: Buffer | undefined): Promise<void> {
  if (args[0] === PLUGIN_PROCESS_ARGUMENT)
    return (await import("@capsule-hooks/core/plugin-process")).servePlugin(distribution.provided);
  if (args[0] === "statusline" && args.length === 1) return (await import("./statusline/statusline.ts")).statusline();
  if (args[0] === FAILING_OUTPUT_ARGUMENT)
    return (await import("./hook/failing-output.ts")).filterOwnOutput(hookArguments(args.slice(1))?.only);
  if (args[0] === LEND_ARGUMENT) return (await import("./install/worktrees.ts")).lendToWorktree();
  if (args[0] === "--cg") return startCg();
  const hook = hookArguments(args);
  if (hook && (request || !isTerminal(0))) return runHook(hook, request);
  return (await import("./cli.ts")).runCli(hook ? ["--help"] : args);
}

/** `ch --cg` is the cg of the same build, for the callers that know only how to start ch. */
function startCg(): void {
  process.argv.splice(2, 1);
  process.getBuiltinModule("node:module").createRequire(import.meta.filename)("../../cg/dist/cg.cjs");
}

/** `request` is stdin, if the launcher has read it. */
export function start(args: string[], request: Buffer | undefined): void {
  main(args, request).catch((error) => {
    writeAll(2, `ch failed: ${sentence(causeOf(error))} Install Capsule again.\n`);
    process.exit(1);
  });
}
