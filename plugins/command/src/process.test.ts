import { useHarness } from "@capsule-hooks/testing/vitest";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import plugin from "./index.ts";
import { run, runInBackground } from "./process.ts";

const PATIENTLY = { timeout: 60_000 };
const isRunning = (pid: string) =>
  /^[^Z]/.test(execaSync("ps", ["-o", "stat=", "-p", pid], { reject: false }).stdout.trim());

function scratch(script: string, timeoutMs = 100_000) {
  const harness = useHarness(plugin);
  const launch = {
    argv: ["sh", "-c", script] as const,
    cwd: harness.root,
    env: harness.env,
    input: "payload",
    timeoutMs,
  };
  const pids = () => (harness.exists("pids") ? harness.read("pids").trim().split(/\s+/) : []);
  return { harness, launch, pids };
}

test("an abort ends children, orphans, those in another group and those that ignore it", async () => {
  const detached = `require("child_process").spawn("sh", ["-c", "echo $$ >> pids; exec sleep 200"], { detached: true })`;
  const { launch, pids } = scratch(
    `trap "" TERM; (sleep 200 & echo $! >> pids); node -e '${detached}' & echo $$ $! >> pids; wait`,
  );
  const controller = new AbortController();
  const outcome = run(launch, controller.signal);
  await expect.poll(pids, PATIENTLY).toHaveLength(4);
  controller.abort();
  expect((await outcome).failure).toContain("was ended");
  await expect.poll(() => pids().filter(isRunning), PATIENTLY).toEqual([]);
});

test("a script is ended at its time limit", async () => {
  const { launch } = scratch("sleep 200", 100);
  expect((await run(launch, new AbortController().signal)).failure).toBe("did not finish within 0.1 s, and was ended");
});

test("what a script leaves running in the background is neither waited for nor ended", async () => {
  const { launch, pids } = scratch("sleep 200 & echo $! > pids; echo done");
  expect(await run(launch, new AbortController().signal)).toMatchObject({ exitCode: 0, stdout: "done" });
  const [pid = ""] = pids();
  expect(isRunning(pid)).toBe(true);
  process.kill(Number(pid));
});

test("an async script gets the payload, and still has a time limit", async () => {
  const { harness, launch, pids } = scratch("cat > in; echo $$ > pids; sleep 200", 2000);
  runInBackground(launch);
  await expect.poll(pids, PATIENTLY).toHaveLength(1);
  expect(harness.read("in")).toBe("payload");
  await expect.poll(() => pids().filter(isRunning), PATIENTLY).toEqual([]);
});
