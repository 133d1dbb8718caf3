import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, expect, it } from "vitest";
import { previewEdit } from "./edit.ts";

const cwd = mkdtempSync(join(tmpdir(), "capsule-"));
afterAll(() => rmSync(cwd, { recursive: true }));

function after(before, toolName, input) {
  writeFileSync(join(cwd, "a"), before);
  return previewEdit({ cwd, toolName, toolInput: { file_path: "a", ...input } })?.after;
}

it.each([
  ["a b", { old_string: "a", new_string: "$& $1" }, "$& $1 b"],
  ["a a", { old_string: "a", new_string: "c", replace_all: true }, "c c"],
  ["\uFEFFa\r\nb\r\n", { old_string: "a\nb", new_string: "c\r\nd" }, "c\nd\n"],
  ["say “hi”", { old_string: '"hi"', new_string: "x" }, "say x"],
  ["", { old_string: "", new_string: "new" }, "new"],
  ["a a", { old_string: "a", new_string: "c" }, undefined],
  ["a", { old_string: "z", new_string: "c" }, undefined],
])("edits %j with %j", (before, edit, expected) => {
  expect(after(before, "Edit", edit)).toBe(expected);
});

it("applies a MultiEdit's edits in order", () => {
  const edits = [
    { old_string: "a", new_string: "b" },
    { old_string: "b", new_string: "c" },
  ];
  expect(after("a", "MultiEdit", { edits })).toBe("c");
});

it("tells a new file from a folder", () => {
  const write = (file_path) => previewEdit({ cwd, toolName: "Write", toolInput: { file_path, content: "x" } });
  expect(write("new")).toEqual({ path: join(cwd, "new"), before: undefined, after: "x" });
  expect(write(".")).toBeUndefined();
});
