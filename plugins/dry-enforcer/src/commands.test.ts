import { rmSync } from "node:fs";
import { useHarness } from "@capsule-hooks/testing/vitest";
import { expect, it } from "vitest";
import plugin from "./index.ts";
import { LANGUAGES, renamed, SLUG, TOTAL } from "./test-support/samples.ts";

it("reports each group of duplicates once, without the deliberate copies", async () => {
  const files = {
    "a.ts": TOTAL,
    "b.ts": SLUG + renamed(TOTAL),
    "c.js": LANGUAGES.js.code,
    "d.ts": `// dry-ok: frozen\n${TOTAL}`,
  };
  const harness = useHarness(plugin, { files });
  expect(await harness.command("dry scan")).toMatch(
    /^Indexed 5 functions in 4 files. 1 group of duplicates:\n\n3 copies/,
  );
  const { duplicates } = JSON.parse(await harness.command("dry scan", { flags: { json: true } }));
  expect(duplicates.map((group) => group.map(({ path, line }) => `${path}:${line}`))).toEqual([
    ["a.ts:1", "b.ts:10", "c.js:1"],
  ]);
});

it("scans an empty project", async () => {
  expect(await useHarness(plugin).command("dry scan")).toBe("Indexed 0 functions in 0 files. No duplicates.\n");
});

it("finds code by its name, its comment or what it uses, with no scan", async () => {
  const harness = useHarness(plugin, {
    files: { "a.ts": TOTAL, "b.ts": SLUG, "c.py": "def parse_http_date(text):\n    pass\n" },
  });
  const first = async (text) => (await harness.command("dry search", { args: [text] })).split(/\s/)[0];
  expect(await first("parsing HTTP dates")).toBe("c.py:1");
  expect(await first("make a url from the title")).toBe("b.ts:2");
  expect(await first('prices" AND (discounts*')).toBe("a.ts:1");
  expect(await harness.tool("search_code", { query: "slugify" })).toBe(
    "b.ts:2  function slugify(title: string): string (not exported)",
  );
  rmSync(harness.path("b.ts"));
  expect(await harness.tool("search_code", { query: "slugify" })).toMatch(/^No function matches/);
});

it.each([
  ["a.js", "function f() {}\nmodule.exports = { f };", true],
  ["a.js", "exports.f = function () {};", true],
  ["a.ts", "const f = () => 1;\nexport { f as g };", true],
  ["a.ts", "export const f = memoize(() => 1);", true],
  ["a.ts", "export class A { f() {} }", true],
  ["a.ts", "export class A { private f() {} }", false],
  ["a.ts", "export function g() { function f() {} }", false],
  ["a.py", "def _f(): pass", false],
  ["a.go", "package a\nfunc f() {}", false],
  ["a.rs", "fn f() {}", false],
  ["A.java", "class A { private void f() {} }", false],
])("in %s, %j is exported: %s", async (path, code, exported) => {
  const harness = useHarness(plugin, { files: { [path]: code } });
  const { functions } = JSON.parse(await harness.command("dry search", { args: ["f"], flags: { json: true } }));
  expect(functions.find(({ name }) => name.endsWith("f")).exported).toBe(exported);
});

it("refuses a search without words, and a limit that is no number", async () => {
  const harness = useHarness(plugin);
  await expect(harness.command("dry search", { args: ["?!"] })).rejects.toThrow("Say in words");
  await expect(harness.command("dry scan", { flags: { limit: "all" } })).rejects.toThrow("--limit takes");
});
