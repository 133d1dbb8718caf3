import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { assistant, jsonl, NO_SHARED, SHARED, save, scratch, user } from "../test-support/transcripts.ts";
import { groupUsage, readUsage, sessionUsage, totalUsage, UNLISTED } from "./index.ts";
import { PRICES_VERSION } from "./prices.ts";

const reply = (id, usage, model = "claude-sonnet-4-5-20250929", fields = {}) =>
  assistant("hi", { id, usage, model }, fields);

function claudeDirWith(files) {
  const claudeDir = scratch();
  for (const [name, records] of Object.entries(files)) save(records, join(claudeDir, "projects", name));
  return claudeDir;
}

test("the public transcripts add up to their known totals", async ({ skip }) => {
  if (NO_SHARED) skip(NO_SHARED);
  expect(totalUsage(await readUsage({ claudeDir: SHARED }))).toEqual({
    inputTokens: 60_832,
    outputTokens: 181_363,
    cacheCreationTokens: 2_465_217,
    cacheReadTokens: 36_970_931,
    costUsd: expect.closeTo(33.42, 2),
    unpricedModels: [],
  });
});

test("each response counts once at its largest, nested in progress or in a subagent's file", async () => {
  const nested = (record) => ({ type: "progress", data: { type: "agent_progress", message: record } });
  const claudeDir = claudeDirWith({
    "p/s.jsonl": [
      reply("a", { output_tokens: 1 }),
      reply("a", { output_tokens: 5 }),
      reply("a", { output_tokens: 2 }),
      nested(reply("b", { output_tokens: 10 })),
      nested(reply("c", { output_tokens: 100 })),
      user("result", { toolUseResult: { usage: { output_tokens: 9999 } } }),
    ],
    "p/s/subagents/deep/agent-x.jsonl": [reply("b", { output_tokens: 20 })],
    "p/agent-y.jsonl": [reply("d", { output_tokens: 1000 }, undefined, { sessionId: "s" })],
  });
  expect(groupUsage(await readUsage({ claudeDir }), "session")).toMatchObject([{ key: "s", outputTokens: 1125 }]);
  expect((await sessionUsage(join(claudeDir, "projects/p/s.jsonl"))).outputTokens).toBe(1125);
});

const hourLong = { cache_creation_input_tokens: 1e4, cache_creation: { ephemeral_1h_input_tokens: 1e4 } };
const advised = {
  input_tokens: 1e4,
  iterations: [
    { type: "message", input_tokens: 1e4 },
    { type: "advisor_message", model: "claude-opus-4-5", input_tokens: 1e4 },
  ],
};

test.each([
  ["claude-sonnet-4-5", { cache_read_input_tokens: 1e4 }, 0.003],
  ["claude-sonnet-4-5", { cache_creation_input_tokens: 1e4 }, 0.0375],
  ["claude-sonnet-4-5", hourLong, 0.06],
  ["claude-sonnet-4-5", { input_tokens: 1e4, cache_read_input_tokens: 2e5, output_tokens: 1e4 }, 0.405],
  ["claude-sonnet-4-5", advised, 0.08],
  ["us.anthropic.claude-sonnet-4-5-20250929-v1:0", { input_tokens: 1e4 }, 0.03],
  ["claude-3-5-haiku-20241022", { input_tokens: 1e4 }, 0.008],
  ["claude-3-7-sonnet-20250219", { input_tokens: 1e4 }, 0.03],
  ["claude-opus-5-6[1m]", { input_tokens: 1e4, speed: "fast" }, 0.08],
  ["claude-opus-5-6", { input_tokens: 1e4, inference_geo: "us", server_tool_use: { web_search_requests: 1 } }, 0.054],
])("%s with %j costs $%d", async (model, usage, usd) => {
  expect((await sessionUsage(save([reply("a", usage, model)]))).costUsd).toBeCloseTo(usd, 8);
});

test.each(["claude-opus-5-9", "claude-opus-4-9", "claude-sonnet-4-7", "local-model"])(
  "%s is flagged, and is not free",
  async (model) => {
    const usage = await sessionUsage(save([reply("a", { input_tokens: 5 }, model)]));
    expect(usage).toMatchObject({ inputTokens: 5, costUsd: null, unpricedModels: [model] });
  },
);

test("the client's own total adds what no message shows, once for a session and its copy", async () => {
  const records = [reply("a", { input_tokens: 1e4 }), { type: "cost-state", totalCostUSD: 0.1, startTime: 7 }];
  const claudeDir = claudeDirWith({
    "p/s.jsonl": records,
    "p/s/subagents/agent-x.jsonl": [reply("b", { input_tokens: 1e4 })],
    "p/copy.jsonl": records,
  });
  const rows = await readUsage({ claudeDir });
  expect(totalUsage(rows)).toMatchObject({ inputTokens: 2e4, costUsd: 0.1 });
  expect(groupUsage(rows, "model").find(({ key }) => key === UNLISTED)?.costUsd).toBe(0.04);
});

test("projects that share a folder name are kept apart", async () => {
  const claudeDir = claudeDirWith({
    "-a-b/one.jsonl": [reply("a", { input_tokens: 1 }, undefined, { cwd: "/a/b" })],
    "-a-b/two.jsonl": [reply("b", { input_tokens: 2 }, undefined, { cwd: "/a-b" })],
  });
  expect(totalUsage(await readUsage({ claudeDir, project: "/a-b" })).inputTokens).toBe(2);
});

test("the index agrees with a fresh count as files grow, shrink, go and are rewritten", async () => {
  const step = fc.tuple(
    fc.constantFrom("append", "append", "half", "shrink", "rewrite", "delete", "damage"),
    fc.nat(1),
    fc.nat(9),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 12 }), async (steps) => {
      const claudeDir = claudeDirWith({ "p/seed.jsonl": [reply("seed", { input_tokens: 1 }, "claude-opus-5-6")] });
      const indexDir = join(claudeDir, "index");
      await readUsage({ claudeDir, indexDir });
      for (const [index, [action, file, id]] of steps.entries()) {
        const path = join(claudeDir, `projects/p/${file}.jsonl`);
        const line = jsonl([reply(`m${id}`, { output_tokens: index + 1 }, "claude-opus-5-6")]);
        if (action === "append") appendFileSync(path, line);
        if (action === "half") appendFileSync(path, line.slice(0, -1 - id));
        if (action === "shrink") writeFileSync(path, line);
        if (action === "rewrite") writeFileSync(path, line.repeat(index + 2));
        if (action === "delete") rmSync(path, { force: true });
        if (action === "damage") for (const name of readdirSync(indexDir)) appendFileSync(join(indexDir, name), "1");
        expect(totalUsage(await readUsage({ claudeDir, indexDir }))).toEqual(
          totalUsage(await readUsage({ claudeDir })),
        );
      }
    }),
    { seed: 3, numRuns: 30 },
  );
});

test("saved costs are tied to the price library's version", () => {
  const { dependencies } = JSON.parse(readFileSync(new URL("../../package.json", import.meta.url), "utf8"));
  expect(PRICES_VERSION.split("+")[0]).toBe(dependencies["@pydantic/genai-prices"]);
});
