import { Worker } from "node:worker_threads";

const TICK_MS = 500;

// It counts its own ticks and not the clock's, so a machine that slept does not look stuck.
const WATCH = `
  const { beat, patience, parent, target } = require("node:worker_threads").workerData;
  let [last, missed] = [-1, 0];
  setInterval(() => {
    const now = Atomics.load(beat, 0);
    [last, missed] = [now, now === last ? missed + 1 : 0];
    if (process.ppid !== parent || missed > patience) process.kill(target, "SIGKILL");
  }, ${TICK_MS});
`;

/**
 * Kills `target`, which is this process or its group, once the parent has gone or this thread has been stuck for
 * `stuckMs`. It watches from another thread, since an endless loop lets no timer or signal handler run in this one.
 */
export function startWatchdog(target: number, stuckMs: number = Number.POSITIVE_INFINITY): void {
  const beat = new Int32Array(new SharedArrayBuffer(4));
  setInterval(() => Atomics.add(beat, 0, 1), TICK_MS / 2).unref();
  const workerData = { beat, patience: stuckMs / TICK_MS, parent: process.ppid, target };
  // With streams of its own, the worker leaves this process's stdout and stderr unopened.
  new Worker(WATCH, { eval: true, workerData, stdout: true, stderr: true }).on("error", () => {}).unref();
}
