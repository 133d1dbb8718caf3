import fc from "fast-check";
import { expect, test } from "vitest";
import { assistant, save, user } from "../test-support/transcripts.ts";
import { GONE, scanFile } from "./scan.ts";

const outputsIn = (path: string, isLong: boolean): Record<string, number> =>
  Object.fromEntries(scanFile({ path }, isLong).charges.map((charge) => [charge[0], charge[4]]));

const placed = { cwd: "/p", sessionId: "s", timestamp: "2026-01-02T03:04:05.678Z" };
const usageOf = (output_tokens: number): object => ({ input_tokens: 1, output_tokens });

/** Each shape looks like a response, or like a user's message, to a search that is not careful. */
const contents = fc.constantFrom<unknown>(
  "plain",
  [{ type: "text", text: "plain" }],
  '{"message":{"role":"user","id":"a","usage":{"input_tokens":1,"output_tokens":1}},"uuid":"x"}',
  [{ type: "tool_use", input: { id: "a", usage: usageOf(1), uuid: "x" } }],
  [{ type: "tool_use", input: { message: { role: "user" } } }],
);
const inOrder = (keys: string[], fields: Record<string, unknown>): object =>
  Object.fromEntries(keys.map((key) => [key, fields[key]]));
const orders = (keys: string[]): fc.Arbitrary<string[]> =>
  fc.oneof({ arbitrary: fc.constant(keys), weight: 3 }, fc.shuffledSubarray(keys, { minLength: keys.length }));

const lines = fc.record({
  id: fc.constantFrom("a", "a", "ab"),
  output: fc.constantFrom(1, 1, 2, 12),
  content: contents,
  messageKeys: orders(["id", "role", "model", "content", "usage"]),
  recordKeys: orders(["cwd", "message", "type", "uuid", "sessionId", "timestamp"]),
  form: fc.constantFrom("plain", "plain", "plain", "plain", "spaced", "progress", "cut", "result"),
});

test("each response is found at its largest, however its lines are laid out", () => {
  const path = save([]);
  fc.assert(
    fc.property(fc.array(lines, { maxLength: 8 }), (drawn) => {
      const expected: Record<string, number> = {};
      const texts = drawn.map(({ id, output, content, messageKeys, recordKeys, form }, index) => {
        const usage = usageOf(output);
        const message = inOrder(messageKeys, { id, role: "assistant", model: "m", content, usage });
        const record = inOrder(recordKeys, { ...placed, message, type: "assistant", uuid: `u${index}` });
        if (form === "cut") return JSON.stringify(record).slice(0, -3);
        if (form === "result") return JSON.stringify(user(content, { toolUseResult: { usage } }));
        expected[id] = Math.max(expected[id] ?? 0, output);
        if (form === "spaced") return JSON.stringify(record, null, 1).replaceAll("\n", "");
        return JSON.stringify(form === "progress" ? { type: "progress", data: { message: record } } : record);
      });
      save(texts.join("\n"), path);
      expect([outputsIn(path, false), outputsIn(path, true)]).toEqual([expected, expected]);
    }),
    { seed: 1, numRuns: 600 },
  );
});

test("a model's name that is not ASCII is the same on every line", () => {
  const reply = (id: string): object => assistant("hi", { id, model: "通义", usage: usageOf(1) }, placed);
  const { charges } = scanFile({ path: save([reply("a"), reply("b")]) }, true);
  expect(charges.map(([, model]) => model)).toEqual(["通义", "通义"]);
});

test("a path under a file is gone", () => {
  expect(scanFile({ path: `${save([])}/a.jsonl` })).toMatchObject({ checksum: GONE, charges: [] });
});
