import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { projectPath } from "./project-path.ts";

test("finds a new file in a project that is reached through a link", () => {
  const scratch = mkdtempSync(join(tmpdir(), "project-path-"));
  onTestFinished(() => rmSync(scratch, { recursive: true }));
  const [root, link] = [join(scratch, "root"), join(scratch, "link")];
  mkdirSync(root);
  symlinkSync(root, link);

  expect(projectPath(root, join(link, "src/new.ts"))).toBe("src/new.ts");
  expect(projectPath(link, join(root, "src/new.ts"))).toBe("src/new.ts");
  expect(projectPath(root, join(scratch, "other.ts"))).toBe("../other.ts");
});
