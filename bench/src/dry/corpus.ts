import { existsSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { isGeneratedFile, isTestFile } from "@capsule-hooks/source";
import { execa } from "execa";

/** An npm package that ships its TypeScript source, and the folder that holds it. */
export type Package = [spec: string, folder: string];

/** The thresholds were chosen on these. */
export const TUNING: Package[] = [
  ["rxjs@7.8.2", "src"],
  ["mobx@6.13.5", "src"],
  ["@tanstack/query-core@5.59.0", "src"],
  ["ajv@8.17.1", "lib"],
  ["@tiptap/core@2.9.1", "src"],
  ["zod@4.1.5", "src"],
];

/** No threshold may be chosen on these. */
export const HELD_OUT: Package[] = [
  ["@tanstack/table-core@8.20.5", "src"],
  ["prosemirror-view@1.34.3", "src"],
  ["@trpc/server@10.45.2", "src"],
  ["@reduxjs/toolkit@2.3.0", "src"],
];

const CACHE = fileURLToPath(new URL("../../node_modules/.cache/dry/", import.meta.url));

/** The package's source files by path, without tests and generated code. It is fetched once, and never run. */
export async function sourcesOf([spec, folder]: Package): Promise<Record<string, string>> {
  const cwd = join(CACHE, spec.replace("/", "+"));
  const root = join(cwd, "package", folder);
  if (!existsSync(root)) {
    mkdirSync(cwd, { recursive: true });
    const { stdout } = await execa("npm", ["pack", spec, "--silent", "--ignore-scripts"], { cwd });
    await execa("tar", ["-xzf", stdout.trim(), `package/${folder}`], { cwd });
  }
  const files = readdirSync(root, { recursive: true, encoding: "utf8" })
    .filter((path) => /(?<!\.d)\.ts$/.test(path))
    .sort()
    .map((path) => [`src/${path}`, readFileSync(join(root, path), "utf8")] as const);
  return Object.fromEntries(files.filter(([path, text]) => !isTestFile(path) && !isGeneratedFile(path, text)));
}
