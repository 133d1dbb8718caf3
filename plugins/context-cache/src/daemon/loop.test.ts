import { appendFileSync, utimesSync } from "node:fs";
import { type Context, definePlugin } from "@capsule-hooks/sdk";
import { afterEach, expect, test, vi } from "vitest";
import { options } from "../options.ts";
import { buildLog } from "../test-support/logs.ts";
import {
  bash,
  call,
  json,
  recordsAt,
  result,
  SESSION,
  setUp,
  toLines,
  writeSession,
} from "../test-support/sessions.ts";
import { follow, poll, type Summarize } from "./loop.ts";
import { loadState } from "./state.ts";

const big = (name: string) => `${name}\n${buildLog(400)}`;
const results = (...names: string[]) => names.flatMap((name) => [call(name), result(name, big(name))]);

afterEach(() => vi.useRealTimers());

/** Each `tick` loads the state afresh, as a restarted daemon does, and returns what it sent. */
async function daemon(settings: object = {}) {
  const lent: Context[] = [];
  const lender = definePlugin({ name: "lender", setup: (api) => api.on("Stop", (_, given) => void lent.push(given)) });
  const harness = setUp({ keepLastLines: 0 }, { beside: [[lender]] });
  await harness.send({ hookEventName: "Stop" });
  const ctx = { ...lent[0], signal: new AbortController().signal } as Context;
  const model = { fails: false };
  const tick = async () => {
    const sent: string[] = [];
    const summarize: Summarize = async ({ tool, text }) => {
      sent.push(`${tool} ${text.split("\n")[0]}`);
      return model.fails ? { costUsd: 0, error: "overloaded" } : { costUsd: 0.1, summary: "The build went well." };
    };
    await poll(loadState(ctx.store), summarize, ctx, options.parse(settings));
    return sent;
  };
  return { harness, tick, model, ctx };
}

test("summarizes each large result once, waits for half a line, and feeds the purge", async () => {
  const { harness, tick } = await daemon();
  const lines = toLines([
    call("s"),
    result("s", buildLog(100)),
    ...results("a", "a"),
    call("b", "Grep"),
    result("b", big("b")),
  ]);
  const path = writeSession(harness, lines.slice(0, -100));
  expect(await tick()).toEqual(["Bash a"]);
  appendFileSync(path, lines.slice(-100));
  expect(await tick()).toEqual(["Grep b"]);
  expect(await tick()).toEqual([]);
  const stubs = recordsAt((await json(harness, "purge")).path).map(({ message }) => message.content[0].content);
  expect(stubs[1]).toContain("compiled module 1 of");
  expect(stubs[3]).toContain("The build went well.");
});

test("summarizes the whole output behind a digest", async () => {
  const { harness, tick } = await daemon();
  const { stdout } = (await harness.send(bash("make", big("a")))).output as { stdout: string };
  writeSession(harness, [call("a"), result("a", stdout)]);
  expect(await tick()).toEqual(["Bash a"]);
  expect(harness.read((await json(harness, "purge")).path)).toContain("The build went well.");
});

test("starts over in a file that was cut short or rewritten", async () => {
  const { harness, tick } = await daemon();
  writeSession(harness, results("a", "b"));
  await tick();
  writeSession(harness, results("c"));
  expect(await tick()).toEqual(["Bash c"]);
  writeSession(harness, results("longer", "e"));
  expect(await tick()).toEqual(["Bash longer", "Bash e"]);
});

test("skips subagents, backups and idle sessions", async () => {
  const { harness, tick } = await daemon();
  for (const name of ["agent-1", `${SESSION}/subagents/agent-2`, `${SESSION}.backup`, `${SESSION}.bak`])
    writeSession(harness, results(name), name);
  const then = new Date(Date.now() - 31 * 60_000);
  utimesSync(writeSession(harness, results("idle")), then, then);
  expect(await tick()).toEqual([]);
});

test.each([{ dailySummaries: 2 }, { dailyBudgetUsd: 0.15 }])("stops at %j until the next day", async (budget) => {
  const { harness, tick } = await daemon(budget);
  const path = writeSession(harness, results("a", "b", "c"));
  expect(await tick()).toEqual(["Bash a", "Bash b"]);
  expect(await tick()).toEqual([]);
  vi.setSystemTime(Date.now() + 25 * 3_600_000);
  utimesSync(path, new Date(), new Date());
  expect(await tick()).toEqual(["Bash c"]);
});

test("waits longer after each error, and passes over a result that keeps failing", async () => {
  const { harness, tick, model } = await daemon();
  writeSession(harness, results("a", "b"));
  model.fails = true;
  const start = Date.now();
  const sentAt = (seconds: number) => {
    vi.setSystemTime(start + seconds * 1000);
    return tick();
  };
  expect([await sentAt(0), await sentAt(14), await sentAt(16), await sentAt(45), await sentAt(47)].map(String)).toEqual(
    ["Bash a", "", "Bash a", "", "Bash a"],
  );
  expect((await json(harness, "daemon")).lastError).toBe("overloaded");
  model.fails = false;
  expect(await sentAt(200)).toEqual(["Bash b"]);
});

test("exits when idle", async () => {
  const { ctx } = await daemon();
  await expect(follow(vi.fn(), ctx, options.parse({ idleMinutes: 0 }))).resolves.toBeUndefined();
});
