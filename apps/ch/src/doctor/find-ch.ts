import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import type { Finding } from "@capsule-hooks/sdk";
import { binFolderOf } from "../install/hook-entries.ts";

/** PATH as the client will have it, without the folder that `npx` lends for one run. */
export const clientPath = (): string[] =>
  (process.env.PATH ?? "").split(delimiter).filter((entry) => !entry.includes("_npx"));

export const CH_MISSING: Finding = {
  problem: "The hooks cannot find ch, so nothing is guarded.",
  fix: 'Run "npm install -D capsule-hooks" here, or "npm install -g capsule-hooks".',
};

export function findChProblem(projectRoot: string): Finding | undefined {
  const folders = [join(projectRoot, binFolderOf(projectRoot)), ...clientPath()];
  return folders.some((folder) => existsSync(join(folder, "ch"))) ? undefined : CH_MISSING;
}
