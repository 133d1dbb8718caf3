import { mkdirSync, mkdtempSync, realpathSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, normalize, relative, resolve } from "node:path";
import fc from "fast-check";
import { afterAll, expect, test } from "vitest";
import { isWithin, normalized, pathInProject, projectPath, realPath, resolved, under } from "./internal.ts";

const folder = realpathSync(mkdtempSync(join(tmpdir(), "capsule-paths-")));
const at = (path) => join(folder, path);
mkdirSync(at("project"));
const links = { alias: "project", dangling: "alias/new/file", loop: "loop/loop/loop" };
for (const [name, target] of Object.entries(links)) symlinkSync(target, at(name));
afterAll(() => rmSync(folder, { recursive: true }));

test("a real path is where a write would land", () => {
  expect(realPath(at("alias/not/yet"))).toBe(at("project/not/yet"));
  expect(realPath(at("dangling"))).toBe(at("project/new/file"));
});

test("a loop of links, or a path that no system accepts, still gets an answer", () => {
  expect(isWithin(at("loop"), realPath(at("loop/file")))).toBe(true);
  const long = "/a".repeat(100_000);
  expect(realPath(long)).toBe(long);
});

test("a folder holds itself and what is below it, and no namesake", () => {
  expect(["/a", "/a/b", "/ab", "/"].map((path) => isWithin("/a", path))).toEqual([true, true, false, false]);
  expect(isWithin("/", "/a")).toBe(true);
});

test.each([
  ["project", "project/src/a.ts", "src/a.ts"],
  ["project", "project/..dots", "..dots"],
  ["project", "project", "."],
  ["project", "alias/a.ts", "a.ts"],
  ["alias", "project/a.ts", "a.ts"],
  ["project", "project-two/a.ts", undefined],
  ["project", ".", undefined],
])("in %s, %s is %s", (root, path, expected) => {
  expect(pathInProject(at(root), at(path))).toBe(expected);
  expect(projectPath(at(root), at(path))).toBe(expected ?? at(path));
});

test("the quick path functions agree with Node's", () => {
  const path = fc
    .array(fc.constantFrom("/", "/", ".", "..", "a", "é b", "\\", "\n"), { maxLength: 7 })
    .map((parts) => parts.join(""));
  const property = fc.property(path, path, (first, second) => {
    expect(normalized(first)).toBe(normalize(first));
    expect(under(first, second)).toBe(join(first, second));
    expect(resolved(first, second)).toBe(resolve(first, second));
    const root = `/${first}`;
    const steps = relative(root, `${root}/${second}`);
    if (!steps.startsWith("..")) expect(pathInProject(root, `${root}/${second}`)).toBe(steps || ".");
  });
  fc.assert(property, { seed: 1, numRuns: 3000 });
});
