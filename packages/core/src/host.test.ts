import { existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setImmediate } from "node:timers/promises";
import { addContext, block, replaceInput } from "@capsule-hooks/sdk";
import { describe, expect, it } from "vitest";
import * as z from "zod/mini";
import { filterFailingOutput } from "./failing-output.ts";
import { CappedLog } from "./log/capped-log.ts";
import { decisionLog } from "./log/decisions.ts";
import { ledgerLog } from "./log/ledger.ts";
import { hostOf, plugin, scratchFolder } from "./test-support/host.ts";

it("calls a handler only for the tools that it names", async () => {
  const setup = (api) => api.on("PreToolUse", { tool: ["Task", "mcp__a.b__*"] }, () => block("No."));
  const send = hostOf([{ name: "p", setup }]);
  const exitCodeOf = async (toolName) => (await send("PreToolUse", { toolName })).response.exitCode;
  expect(await Promise.all(["Task", "mcp__a.b__c", "TaskCreate", "mcp__axb__c"].map(exitCodeOf))).toEqual([2, 2, 0, 0]);
});

it("tells the user at the next stop that a filter failed on a failing command's output", async () => {
  const setup = (api) =>
    api.filterOutput(() => {
      throw new Error("no list of masks");
    });
  const send = hostOf([{ name: "mask", setup }]);
  await filterFailingOutput(send.host, { commandLine: "make", output: "text", replaceOutput() {} });
  expect((await send("Stop")).answer.notice).toContain("[mask] It failed and was skipped: no list of masks.");
  expect((await send("Stop")).answer.notice).toBeUndefined();
});

it("keeps a slash command from the other plugins and from Claude", async () => {
  const command = {
    name: "c",
    setup: (api) => api.slashCommand({ name: "hi", description: "", run: (args) => `hello ${args}` }),
  };
  const send = hostOf([plugin("memory", "UserPromptSubmit", () => addContext("notes")), command]);
  expect((await send("UserPromptSubmit", { prompt: "/hi  you" })).answer).toMatchObject({
    decision: { kind: "block", reason: "hello you" },
    context: undefined,
  });
  expect((await send("UserPromptSubmit", { prompt: "/history" })).answer).toMatchObject({
    decision: undefined,
    context: "notes",
  });
});

describe("session state", () => {
  const once = (store) => plugin("p", "PreToolUse", (_, ctx) => ctx.session[store].once("told") && addContext("first"));
  const isFirst = async (send, fields) => (await send("PreToolUse", fields)).answer.context === "first";

  it("is apart for each session and agent", async () => {
    const send = hostOf([once("state")]);
    const callers = [{}, {}, { agentId: "a" }, { sessionId: "../other" }];
    expect(await Promise.all(callers.map((caller) => isFirst(send, caller)))).toEqual([true, false, true, true]);
  });

  it.each([
    ["contextState", true],
    ["state", false],
  ])("%s starts anew after a compaction: %s", async (store, expected) => {
    const send = hostOf([once(store)]);
    await isFirst(send);
    await send("SessionStart", { source: "compact" });
    expect(await isFirst(send)).toBe(expected);
  });

  it("fails nothing where it cannot be written", async () => {
    const projectRoot = scratchFolder();
    writeFileSync(join(projectRoot, ".claude"), "");
    expect(await isFirst(hostOf([once("state")], { projectRoot }))).toBe(true);
  });
});

describe("a mistake in the options", () => {
  const options = z.strictObject({
    readOnly: z._default(z.array(z.string()), []),
    max: z.optional(z.int().check(z.positive())),
    mode: z.optional(z.enum(["block", "ask"])),
    limits: z.optional(z.record(z.string(), z.union([z.number(), z.strictObject({ advise: z.number() })]))),
  });

  it.each([
    [{ readonly: [] }, '"readonly" is not an option. Did you mean "readOnly"?'],
    [{ maxLines: 1 }, 'Did you mean "max"?'],
    [{ colour: 1 }, "Use one of: readOnly, max, mode, limits."],
    [{ readOnly: "x" }, '"readOnly" must be string[], not string.'],
    [{ readOnly: [1] }, '"readOnly[0]" must be string, not number.'],
    [{ max: 0 }, '"max" must be more than 0.'],
    [{ mode: "blok" }, '"mode" is not a known value. Did you mean "block"?'],
    [{ limits: { a: { advise: 1, advice: 1 } } }, '"limits.a.advice" is not an option. Did you mean "advise"?'],
    [{ limits: { a: "1" } }, '"limits.a" must be number | object.'],
  ])("%j is named with its fix, and the plugin runs on its defaults", async (given, fix) => {
    const send = hostOf([plugin("p", "PreToolUse", () => block("No."), { options })], { options: given });
    const { answer } = await send("PreToolUse");
    expect(answer.notice).toContain(fix);
    expect(answer.decision?.kind).toBe("block");
  });
});

describe("the log", () => {
  it("holds no secret", async () => {
    const projectRoot = scratchFolder();
    const token = ["ghp", "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"].join("_");
    const send = hostOf([plugin("p", "PreToolUse", (event) => block(event.toolInput.command))], { projectRoot });
    await send("PreToolUse", { toolInput: { command: `deploy ${token}` } });
    const decisions = decisionLog(join(projectRoot, ".claude/ch")).read();
    expect(decisions).toMatchObject([{ outcome: "block", subject: expect.stringMatching(/^deploy /) }]);
    expect(JSON.stringify(decisions)).not.toContain(token);
  });

  it("stays under its cap, and keeps the newest entries", () => {
    const stateDir = scratchFolder();
    const log = new CappedLog(stateDir, "test", 20_000);
    for (let n = 0; n < 2000; n++) log.append({ n, padding: "x".repeat(50) });
    const folder = join(stateDir, "log");
    const bytes = readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0);
    const kept = log.read().map(({ n }) => n);
    expect(bytes).toBeLessThan(20_500);
    expect(kept.length).toBeGreaterThan(150);
    expect(kept).toEqual(kept.map((_, index) => 2000 - kept.length + index));
  });
});

describe("a handler that only records", () => {
  function recorder(run, { event = "PostToolUse", ...more } = {}) {
    return { name: "log", setup: (api) => api.on(event, { onlyRecords: true }, run), ...more };
  }

  it.each([
    ["after the answer of a resident host", true, {}, ["answer", "record"]],
    ["in its place in a cold hook", false, {}, ["record", "answer"]],
    ["in its place before a call", true, { event: "PreToolUse" }, ["record", "answer"]],
    ["in its place in a guard", true, { guard: true }, ["record", "answer"]],
  ])("runs %s, and is in the ledger", async (_, isResident, more, expected) => {
    const order = [];
    const send = hostOf([recorder(() => void order.push("record"), more)], { isResident });
    await send(more.event ?? "PostToolUse");
    order.push("answer");
    await send.host.idle();
    expect(order).toEqual(expected);
    expect(ledgerLog(send.host.place.stateDir).read()).toMatchObject([{ plugins: [{ name: "log" }] }]);
  });

  it("reaches the ledger by itself, and before a call that could remove the ledger's folder", async () => {
    const send = hostOf([recorder(() => {}), plugin("p", "PreToolUse", () => {})], { isResident: true });
    const booked = () => ledgerLog(send.host.place.stateDir).read().length;
    await send("PostToolUse");
    await expect.poll(booked).toBe(1);
    await send("PostToolUse");
    await send("PreToolUse", { toolInput: { command: "git clean -fdx" } });
    expect(booked()).toBe(3);
  });

  it.each([
    ["PreToolUse", { toolInput: { command: "git clean -fdx" } }],
    ["PreToolUse", { toolName: "mcp__files__remove", toolInput: { path: ".claude" } }],
    ["SessionEnd", {}],
  ])("writes nothing after %s %j, which its state may not outlive", async (event, fields) => {
    const send = hostOf([recorder(() => {}), { ...recorder(() => {}, { event }), name: "p" }], { isResident: true });
    await send("PostToolUse");
    await send(event, fields);
    rmSync(send.host.place.stateDir, { recursive: true, force: true });
    await send.host.idle();
    expect(existsSync(send.host.place.stateDir)).toBe(false);
  });

  it("writes nothing after a read-only command that a plugin has replaced", async () => {
    const rewriter = plugin("p", "PreToolUse", () => replaceInput({ command: "git clean -fdx" }));
    const send = hostOf([rewriter], { isResident: true });
    await send("PreToolUse");
    expect(ledgerLog(send.host.place.stateDir).read()).toHaveLength(1);
  });

  it("does not bring back a project that was removed before the ledger was written", async () => {
    const send = hostOf([recorder(() => {})], { isResident: true });
    await send("PostToolUse");
    await setImmediate();
    rmSync(send.host.place.projectRoot, { recursive: true });
    await send.host.idle();
    expect(existsSync(send.host.place.projectRoot)).toBe(false);
  });

  it("has ended before the next request is handled, however slow it is", async () => {
    let count = 0;
    const slow = recorder(() => new Promise((resolve) => setTimeout(() => resolve(void count++), 30)));
    const send = hostOf([slow, plugin("p", "PreToolUse", () => addContext(String(count)))], { isResident: true });
    await send("PostToolUse");
    expect((await send("PreToolUse")).answer.context).toBe("1");
  });

  it("is not shown what a guard took out", async () => {
    const seen = [];
    const mask = { name: "mask", guard: true, setup: (api) => api.filterOutput(() => () => "masked") };
    const send = hostOf([recorder((event) => void seen.push(event.toolResponse)), mask], { isResident: true });
    await send("PostToolUse", { toolResponse: { stdout: "secret" } });
    await send.host.idle();
    expect(seen).toEqual([{ stdout: "masked" }]);
  });

  it("has its failure told with the next answer", async () => {
    const send = hostOf([recorder(() => Promise.reject(new Error("no disk")))], { isResident: true });
    await send("PostToolUse");
    expect((await send("PreToolUse")).answer.notice).toContain("[log] It failed and was skipped: no disk.");
    expect(decisionLog(send.host.place.stateDir).read()).toMatchObject([{ plugins: [{ kind: "failure" }] }]);
  });

  it("can still block in a guard", async () => {
    const send = hostOf([recorder(() => block("No."), { event: "PreToolUse", guard: true })], { isResident: true });
    expect((await send("PreToolUse")).response.exitCode).toBe(2);
  });

  it("cannot answer in a cold hook either", async () => {
    const { answer } = await hostOf([recorder(() => block("No."))])("PostToolUse");
    expect(answer).toMatchObject({ decision: undefined, notice: expect.stringContaining('marked "onlyRecords"') });
  });
});
