import { expect, test } from "vitest";
import { excerpt } from "./excerpt.ts";

const TEXT = "one\ntotal(x\nError: two\nfour\n";

test.each([
  [{}, TEXT],
  [{ lines: "2-3" }, "total(x\nError: two\n"],
  [{ lines: "3:99" }, "Error: two\nfour\n"],
  [{ lines: "4-" }, "four\n"],
  [{ lines: "1" }, "one\n"],
  [{ chars: "2-3" }, "ne"],
  [{ grep: "^(ONE|four)" }, "1: one\n4: four\n"],
  [{ grep: "total(" }, "2: total(x\n"],
  [{ grep: "o", lines: "3-3" }, "3: Error: two\n"],
  [{ grep: "five" }, "None of the 4 lines matches.\n"],
  [{ errors: true }, "3: Error: two\n"],
])("selects %j", (selection, expected) => expect(excerpt(TEXT, selection)).toBe(expected));

test.each([
  [{ lines: "3-2" }, "not a range"],
  [{ lines: "first" }, "not a range"],
  [{ lines: "9-10" }, "only 4 lines"],
  [{ chars: "1-2", grep: "x" }, "by itself"],
])("refuses %j", (selection, cause) => expect(() => excerpt(TEXT, selection)).toThrow(cause));

test("shows the part of a long line that matches", () => {
  expect(excerpt(`${"a".repeat(9000)}needle${"b".repeat(9000)}`, { grep: "needle" })).toMatch(/^1: …a+needleb+…\n$/);
});
