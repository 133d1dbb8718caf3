import { resolve } from "node:path";
import { execa } from "execa";
import { expect, it } from "vitest";

it("has generated files that match the code", { timeout: 600_000 }, async () => {
  const script = resolve(import.meta.dirname, "../scripts/generate/main.mjs");
  const { exitCode, all } = await execa(process.execPath, [script, "--check"], { all: true, reject: false });
  expect(exitCode, `These files are stale. Run "npm run generate", and commit them.\n${all}\n`).toBe(0);
});
