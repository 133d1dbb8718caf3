import fc from "fast-check";
import { expect, test } from "vitest";
import { responseReader } from "./response-line.ts";

const read = (line: string | Buffer): unknown => responseReader()(Buffer.from(line));

/** What `JSON.parse` finds. It throws for a damaged line. */
function parsed(line: string | Buffer): object | undefined {
  const { type = "assistant", message, requestedModel, timestamp } = JSON.parse(line.toString());
  const { id, model = null, usage } = message;
  return type === "assistant" ? { message: { id, model, usage }, requestedModel, timestamp } : undefined;
}

const usage = {
  input_tokens: 10,
  output_tokens: 40,
  cache_creation: { ephemeral_1h_input_tokens: 0, ephemeral_5m_input_tokens: 300 },
  inference_geo: "",
  iterations: [{ type: "message", input_tokens: 10, cache_creation: { ephemeral_1h_input_tokens: 0 } }],
  fallback_credit: null,
};
const content = [
  { type: "text", text: 'Größe: "通义"\n\u0007' },
  { type: "tool_use", id: "t", input: { id: "b", usage: 1, todos: [{ model: "n" }] }, caller: { type: "direct" } },
];
const [id, model, timestamp, cwd] = ["a", "m", "2026-01-02T03:04:05.678Z", "C:\\Größe"];
const context_management = { applied_edits: [] };

/** As clients 1.0, 2.0 and 2.1 order the keys. */
const LAYOUTS = [
  { cwd, message: { id, type: "message", role: "assistant", model, content, usage }, type: "assistant", timestamp },
  { cwd, message: { model, id, content, stop_reason: null, usage, context_management }, type: "assistant", timestamp },
  {
    message: { id, model, content, usage },
    requestedModel: "r",
    type: "assistant",
    timestamp,
    cwd,
    forkedFrom: { id },
  },
].map((record) => JSON.stringify(record));

test.each(LAYOUTS)("a client's own layout is read: %#", (line) => {
  expect(read(line)).toEqual(parsed(line));
});

test("a line repeats only if its id, model and usage are those of the line before", () => {
  const [next, line = ""] = [responseReader(), LAYOUTS[0]];
  const changes = [
    ["Größe", "size"],
    ['"output_tokens":40', '"output_tokens":41'],
    ['"id":"a"', '"id":"c"'],
    ['"model":"m"', '"model":"o"'],
  ] as const;
  const repeats = changes.map(([from, to]) => {
    next(Buffer.from(line));
    return next(Buffer.from(line.replaceAll(from, to))) === "repeat";
  });
  expect(repeats).toEqual([true, false, false, false]);
});

const KEYS = ["id", "model", "usage", "content", "message", "type", "timestamp", "requestedModel", "other"];
const keys = fc.oneof(
  fc.constantFrom(...KEYS),
  fc.constantFrom(...KEYS).map((key) => `\\u00${key.charCodeAt(0).toString(16)}${key.slice(1)}`),
);
const values = fc.oneof(
  fc.constantFrom('"assistant"', '"user"', '""', '"é"', '"\\u00e9"', '"\\\\"', "-0.5", "1e3", "null", "[]", "{}"),
  fc.constantFrom<unknown>(usage, content, { id: "b", model: "é", usage }, LAYOUTS[0]).map((v) => JSON.stringify(v)),
  fc.json({ maxDepth: 2 }),
);

/** Replaces one of the matches, if there is any. */
const editOf = (where: RegExp, texts: fc.Arbitrary<string>): fc.Arbitrary<(line: string) => string> =>
  fc.tuple(fc.nat(), texts).map(([choice, text]) => (line) => {
    const matches = [...line.matchAll(where)];
    const match = matches[choice % matches.length];
    return match ? line.slice(0, match.index) + text + line.slice(match.index + match[0].length) : line;
  });
const members = fc.tuple(keys, values).map(([key, value]) => `"${key}":${value}`);
const edits = fc.oneof(
  editOf(
    /(?<=[{,])(?="\w+":)/g,
    members.map((member) => `${member},`),
  ),
  editOf(
    /(?=\})/g,
    members.map((member) => `,${member}`),
  ),
  editOf(/"\w+":"[\w:.-]*",/g, fc.constant("")),
  editOf(/(?<=")\w+(?=":)/g, keys),
  editOf(/(?<=":)(?:"[\w:.-]*"|\d+)/g, values),
  editOf(/./g, fc.constantFrom("", ...'{}[]",:\\ \t\0-.0eué')),
  editOf(/(?=[[\]{}",\d])|$/g, fc.constantFrom(...'{}[]",:\\ \r0', "\\u12", LAYOUTS[0] ?? "")),
);

test("a line that is read at all is read as JSON.parse reads it, however it is spelt or damaged", () => {
  let taken = 0;
  fc.assert(
    fc.property(fc.constantFrom(...LAYOUTS), fc.array(edits, { minLength: 1, maxLength: 3 }), (layout, drawn) => {
      const line = Buffer.from(drawn.reduce((text, edit) => edit(text), layout));
      const response = read(line);
      if (response === undefined) return;
      taken++;
      expect(response).toEqual(parsed(line));
    }),
    { seed: 1, numRuns: 10_000 },
  );
  expect(taken).toBeGreaterThan(1000);
});

test.each([400_000, 10_000_000])("a line with %d escapes that is cut short is left alone", (count) => {
  expect(read((LAYOUTS[2] ?? "").replace("Größe", "\\n".repeat(count)).slice(0, -1))).toBeUndefined();
});
