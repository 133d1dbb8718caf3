import { readFileSync, rmSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { assistant, save, scratch } from "../test-support/transcripts.ts";
import { startScans } from "./parallel.ts";

const IDS = ["a", "b", "c"];

/** Lets helpers run `code` before this thread takes any job, and gives the id that each scan found. */
async function idsAfter(code: string, { deletes }: { deletes: boolean }): Promise<unknown[]> {
  const jobs = IDS.map((id) => ({ path: save([assistant("hi", { id, usage: { input_tokens: 1 } })]) }));
  const marks = join(scratch(), "ended");
  const script = `import fs from "node:fs"; import { Worker, workerData } from "node:worker_threads";
    process.on("exit", () => fs.appendFileSync(${JSON.stringify(marks)}, "x")); ${code}`;
  const scanAt = startScans(jobs, 1e9, new URL(`data:text/javascript,${encodeURIComponent(script)}`));
  const helpers = Math.min(3, availableParallelism() - 1);
  await vi.waitFor(() => expect(readFileSync(marks)).toHaveLength(helpers), 20_000);
  if (deletes) for (const { path } of jobs) rmSync(path);
  const ids = [];
  for (const index of jobs.keys()) ids.push((await scanAt(index)).charges[0]?.[0]);
  return ids;
}

test.runIf(availableParallelism() > 1)("what helpers have read arrives in the order of the jobs", async () => {
  const worker = new URL("../../dist/usage/worker.js", import.meta.url);
  // Without the test runner's flags, which point Node at TypeScript sources.
  const options = "{ workerData, transferList: [workerData.port], execArgv: [] }";
  expect(await idsAfter(`new Worker(new URL(${JSON.stringify(worker)}), ${options})`, { deletes: true })).toEqual(IDS);
});

test.runIf(availableParallelism() > 1).each(["throw new Error()", "process.exit()"])(
  "a job that a helper took before `%s` is still done",
  async (failure) => {
    expect(await idsAfter(`Atomics.add(workerData.next, 0, 1); ${failure}`, { deletes: false })).toEqual(IDS);
  },
);
