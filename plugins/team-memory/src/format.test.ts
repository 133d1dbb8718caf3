import { expect, test } from "vitest";
import { parseNote, printNote } from "./format.ts";

const note = {
  category: "decision",
  text: "--- Money: is #kept in cents",
  author: "Zoë: 007",
  at: Date.UTC(2026, 2, 14, 9, 26, 1, 5),
  automatic: true,
  files: [{ path: "src/my pay.ts", hash: "1".repeat(64) }],
};

test("a note comes back as it was written, with any line ends", () => {
  for (const end of ["\n", "\r\n", "\r"]) expect(parseNote(printNote(note).replaceAll("\n", end))).toEqual(note);
});

test("a person needs to write only the text", () => {
  expect(parseNote("Deploys\nare manual\n")).toMatchObject({ category: "insight", text: "Deploys\nare manual" });
  const typed = "\n--- \nCategory: Bugs\nfiles: a.ts\n---\nIt leaks";
  expect(parseNote(typed)).toMatchObject({ category: "bug", files: ["a.ts"], author: "a teammate" });
});

test.each([
  ["---\nDeploys need a ticket\n---\nAsk ops.", { text: "---\nDeploys need a ticket\n---\nAsk ops." }],
  ["---\n# Typed\n\ncategory: bug\n---\nText", { category: "bug", text: "Text" }],
  ["---\n---\nText", { text: "Text" }],
  ["---\nfiles: a.ts, src/b.ts\n---\nText", { files: ["a.ts", "src/b.ts"] }],
  ["---\nfile: src\\a.ts\n---\nText", { files: ["src/a.ts"] }],
  ["---\nfile: \\etc\\hosts\n---\nText", { files: [] }],
])("%j is read as it was meant", (content, note) => expect(parseNote(content)).toMatchObject(note));

test("paths outside the project are dropped", () => {
  const content = '---\nfiles: [/etc/hosts, ../x, a/../../x, "a\\nb", {path: [1]}, ok.ts]\n---\nText';
  expect(parseNote(content).files).toEqual(["ok.ts"]);
});

test.each([
  ["---\nversion: 2\n---\nText", "Update capsule-hooks"],
  ["---\ncategory: [\n---\nText", "not YAML"],
  ["---\ncategory: gossip\n---\nText", "category is unknown"],
  ["---\ncategory: bug\n---\n", "no text"],
  ["<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n", "merge conflict"],
])("%j is refused with its cause", (content, cause) => expect(() => parseNote(content)).toThrow(cause));
