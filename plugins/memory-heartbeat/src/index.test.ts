import { symlinkSync } from "node:fs";
import { definePlugin } from "@capsule-hooks/sdk";
import { postToolUse } from "@capsule-hooks/testing";
import { useHarness } from "@capsule-hooks/testing/vitest";
import { expect, test } from "vitest";
import heartbeat from "./index.ts";

const prompt = { hookEventName: "UserPromptSubmit", prompt: "go" };

test("beats after the set prompts or tool calls, with the rules and files", async () => {
  const options = { prompts: 2, toolCalls: 3, rules: ["Use pnpm"], files: ["RULES.md", ".env"] };
  const h = useHarness(heartbeat, { options, files: { "RULES.md": "\ufeffNo any\r\n", ".env": "A=hidden" } });
  const tool = postToolUse("Glob", {}, {});
  const replies = [];
  for (const event of [prompt, prompt, tool, tool, tool, prompt]) replies.push((await h.send(event)).context);
  expect(replies.map(Boolean)).toEqual([false, true, false, false, true, false]);
  expect(replies[1]).toMatch(/ch log discovery.*- Use pnpm.*RULES.md in mind:\nNo any$/s);
  expect((await h.send({ hookEventName: "SessionStart", source: "compact" })).context).toContain("Use pnpm");
});

test("resends no file that the project marks as secret, nor a link to one", async () => {
  const marks = definePlugin({ name: "marks", setup: (api) => api.markSecret(["vault/"]) });
  const options = { prompts: 1, files: ["vault/pin.txt", "link.md", "RULES.md"] };
  const h = useHarness(heartbeat, {
    options,
    beside: [[marks]],
    files: { "vault/pin.txt": "Walrus", "RULES.md": "Otter" },
  });
  symlinkSync("vault/pin.txt", h.path("link.md"));
  const { context, notice } = await h.send(prompt);
  expect(context).toContain("Otter");
  expect(context).not.toContain("Walrus");
  expect(notice).toMatch(/pin.txt was not resent. It holds secrets.*link.md was not resent/s);
});

test("beats once when the context is nearly full", async () => {
  const h = useHarness(heartbeat);
  const at = async (tokens) => {
    const message = { id: "m", role: "assistant", model: "claude-sonnet-4-5", usage: { input_tokens: tokens } };
    h.write("t.jsonl", `${JSON.stringify({ type: "assistant", message })}\n`);
    return (await h.send({ ...prompt, transcriptPath: h.path("t.jsonl") })).context;
  };
  expect((await h.send({ ...prompt, transcriptPath: h.path("none.jsonl") })).context).toBeUndefined();
  expect(await at(100_000)).toBeUndefined();
  expect(await at(160_000)).toMatch(/soon be compacted/);
  expect(await at(170_000)).toBeUndefined();
});
