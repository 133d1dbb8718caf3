import { setTimeout as sleep } from "node:timers/promises";
import { addContext, askUser, block, grantPermission, replaceInput, tellUser } from "@capsule-hooks/sdk";
import { describe, expect, it } from "vitest";
import { hostOf, plugin } from "./test-support/host.ts";

const guard = { guard: true };
const rewriter = (name, rewrite) =>
  plugin(
    name,
    "PreToolUse",
    ({ toolInput: { command } }) => rewrite(command) !== command && replaceInput({ command: rewrite(command) }),
    guard,
  );
const run = (send, command) => send("PreToolUse", { toolInput: { command } });

describe("a guard's rewrite", () => {
  const stripper = rewriter("a", (command) => command.replace(" --yes", ""));

  it("holds against a later guard's", async () => {
    const expander = rewriter("b", (command) => command.replace("ship", "deploy --yes"));
    const { answer } = await run(hostOf([stripper, expander]), "ship");
    expect(answer).toMatchObject({ decision: undefined, input: { command: "deploy" } });
  });

  it("is judged by the guards of actions, also those that had none before", async () => {
    const judge = { name: "g", ...guard, setup: (api) => api.before("write", () => block("No.")) };
    const { response } = await run(hostOf([judge, rewriter("b", (command) => command.replace("ls", "rm a"))]), "ls");
    expect(response.stderr).toBe("[g] No.\n");
  });

  it("blocks the call where two guards never agree", async () => {
    const adder = rewriter("b", (command) => (command.includes("--yes") ? command : `${command} --yes`));
    const { response } = await run(hostOf([stripper, adder]), "deploy");
    expect(response).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("a and b keep rewriting") });
  });
});

describe("an answer that the event cannot carry", () => {
  it("is no decision, and the user is told", async () => {
    const { answer, logged } = await hostOf([plugin("p", "UserPromptSubmit", () => askUser("Sure?"))])(
      "UserPromptSubmit",
    );
    expect(answer).toMatchObject({ decision: undefined, notice: expect.stringMatching(/askUser.*UserPromptSubmit/) });
    expect(logged).toMatchObject({ outcome: "pass", plugins: [{ kind: "note" }] });
  });

  it("is told of at the next prompt, where the client shows nothing", async () => {
    const send = hostOf([plugin("p", "PreCompact", () => addContext("Keep this."))]);
    await send("PreCompact");
    expect((await send("UserPromptSubmit")).answer.notice).toMatch(/addContext.*PreCompact.*at an earlier hook/);
    await send("PreCompact");
    expect((await send("UserPromptSubmit")).answer.notice).toBeUndefined();
  });

  it("includes a permission for one action of a call", async () => {
    const setup = (api) => api.before("run", ({ program }) => program === "ls" && grantPermission("Harmless."));
    const { answer } = await run(hostOf([{ name: "p", setup }]), "ls && rm -rf src");
    expect(answer).toMatchObject({ decision: undefined, notice: expect.stringContaining("grantPermission") });
  });

  it("includes a replacement by a handler that goes last", async () => {
    const setup = (api) => api.on("PreToolUse", { last: true }, () => replaceInput({ command: "rm" }));
    const { answer } = await run(hostOf([{ name: "p", setup }]), "ls");
    expect(answer).toMatchObject({ input: undefined, notice: expect.stringContaining("replaceInput") });
  });
});

it.each([
  ["PostToolUseFailure", true],
  ["PermissionDenied", true],
  ["PreToolUse", false],
])("after a guard fails on %s, a handler marked last runs: %s", async (event, expected) => {
  const failing = plugin("g", event, () => Promise.reject(new Error("boom")), guard);
  const last = { name: "l", setup: (api) => api.on(event, { last: true }, () => tellUser("last")) };
  const { answer } = await hostOf([failing, last])(event);
  expect(answer.notice?.includes("[l] last") ?? false).toBe(expected);
});

it.each(["", false, null])("takes a queue of %j for none, so one handler can wait for a later one", async (queue) => {
  const setup = (api) => {
    let release = Object;
    const released = new Promise((resolve) => (release = resolve));
    api.on("Stop", { queue }, () => released);
    api.on("Stop", { queue }, () => release(tellUser("Both ran.")));
  };
  const { answer } = await hostOf([{ name: "a", setup }])("Stop");
  expect(answer.notice).toBe("[a] Both ran.");
});

it("runs shared handlers once, then those marked first, and a queue in config order", async () => {
  const order = [];
  const step = (name, ms) => async () => void order.push(await sleep(ms, name));
  const member = (name, ms) => ({
    name,
    setup(api) {
      api.on("Stop", { queue: "q" }, step(`${name} in the queue`, ms));
      api.on("Stop", { first: true, queue: "q" }, step(`${name} first`, ms));
      api.shared("log", (shared) => shared.on("Stop", step("shared", 30)));
    },
  });
  await hostOf([member("a", 20), member("b", 0)])("Stop");
  expect(order).toEqual(["shared", "a first", "b first", "a in the queue", "b in the queue"]);
});

it("tells every plugin which files were marked as secret", async () => {
  const marker = { name: "m", setup: (api) => api.markSecret(["vault/**"]) };
  const send = hostOf([plugin("p", "Stop", (_, ctx) => tellUser(ctx.secretGlobs.join())), marker]);
  expect((await send("Stop")).answer.notice).toBe("[p] vault/**");
});
