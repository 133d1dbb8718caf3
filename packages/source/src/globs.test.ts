import { expect, test } from "vitest";
import { matchesGlobs } from "./globs.ts";

test.each([
  ["src/a/b.ts", ["*.ts"], true],
  ["src/a/b.ts", ["src/**"], true],
  ["src/a/b.ts", ["./src/"], true],
  ["src/a/b.ts", ["src"], true],
  ["src/a/b.ts", ["src\\a\\*.ts"], true],
  ["src/.hidden/b.ts", ["src/**/*.{ts,tsx}"], true],
  ["app/[id]/page.tsx", ["app/[id]/**"], true],
  ["src/a/b.ts", ["!lib/**"], true],
  [".claude/worktrees/agent-1/src/b.ts", ["src/*"], true],
  ["src/a/b.ts", ["src/*"], false],
  ["lib/src/b.ts", ["/src"], false],
  ["src/a/b.ts", ["src/**", "!src/a"], false],
  ["src/a/b.ts", [""], false],
  ["src/a/b.ts", [], false],
])("%s against %j is %s", (path, globs, expected) => expect(matchesGlobs(path, globs)).toBe(expected));

test("matches an accented name however it is composed, as macOS does", () => {
  expect(matchesGlobs("données/a.sql".normalize("NFC"), ["données/**".normalize("NFD")])).toBe(true);
  expect(matchesGlobs("données/a.sql".normalize("NFD"), ["données/**".normalize("NFC")])).toBe(true);
});
