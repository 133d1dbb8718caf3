import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Project, RunOptions } from "@capsule-hooks/testing";
import { execaSync } from "execa";
import { expect } from "vitest";

export const ROOT = resolve(import.meta.dirname, "../..");
export const PNPM = join(ROOT, "node_modules/.bin/pnpm");
/** It only catches a hang: an install may have to download everything. */
export const INSTALL_LIMIT = { timeout: 900_000 };

export const manifestOf = (folder: string) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

export const libraries = ["packages", "plugins"]
  .flatMap((group) => readdirSync(join(ROOT, group)).map((name) => join(ROOT, group, name)))
  .filter((folder) => existsSync(join(folder, "package.json")))
  .map(manifestOf)
  .filter((manifest) => !manifest.private);

export const tarballOf = ({ name, version }: { name: string; version: string }): string =>
  `${name.replace("@", "").replace("/", "-")}-${version}.tgz`;

/** What a package manager needs of this machine's set-up: the way to the registry, and its caches. */
export function registryEnv(): Record<string, string> {
  const npmSettings = ["registry", "cache", "cafile", "proxy", "https-proxy", "noproxy"];
  const config = JSON.parse(execaSync("npm", ["config", "list", "--json"]).stdout);
  const entries = [
    ...npmSettings.map((key) => [`npm_config_${key.replace("-", "_")}`, config[key]?.toString()]),
    ...["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "SSL_CERT_DIR"].map((name) => [name, process.env[name]]),
  ];
  return {
    ...Object.fromEntries(entries.filter(([, value]) => value)),
    npm_config_store_dir: execaSync(PNPM, ["store", "path"], { cwd: ROOT }).stdout,
    npm_config_prefer_offline: "true",
    npm_config_audit: "false",
    npm_config_fund: "false",
    npm_config_update_notifier: "false",
  };
}

export async function succeed(
  project: Project,
  [program = "", ...args]: string[],
  options?: RunOptions,
): Promise<string> {
  const { exitCode, stdout, stderr } = await project.run(program, args, options);
  expect(exitCode, `${program} ${args.join(" ")}\n${stdout}\n${stderr}`).toBe(0);
  return stdout;
}

/** Runs each command, then sees the real client refused a secret. `ch doctor` loads the native modules. */
export async function expectWorkingInstall(project: Project, binFolder: string): Promise<void> {
  const { bin, version } = manifestOf(ROOT);
  for (const name of Object.keys(bin))
    expect(await succeed(project, [join(binFolder, name), "--version"])).toContain(version);
  await succeed(project, [join(binFolder, "ch"), "init", "--yes"]);
  await succeed(project, [join(binFolder, "ch"), "doctor"]);
  await expectGuarded(project);
}

export async function expectGuarded(project: Project): Promise<void> {
  project.write(".env", "TOKEN=kept-from-the-model\n");
  const run = await project.claude({
    steps: [
      { tool: "Write", input: { file_path: project.path("sum.ts"), content: "export const sum = (a, b) => a + b;\n" } },
      { tool: "Read", input: { file_path: project.path(".env") } },
    ],
  });
  expect(run.toolResults.map(({ isError }) => isError)).toEqual([false, true]);
  expect(run.toolResults[1]?.text.match(/\[critical-file-guard\]/g)).toHaveLength(1);
  expect(run.modelSaw).not.toContain("kept-from-the-model");
  // A plugin that cannot load a native module is skipped, with a notice.
  expect(run.notices.join("\n")).not.toMatch(/failed|did not load|is off/);
}
