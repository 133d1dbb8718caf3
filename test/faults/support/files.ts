import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join } from "node:path";

export const BINS = {
  ch: join(import.meta.dirname, "../../../apps/ch/dist/ch.cjs"),
  cg: join(import.meta.dirname, "../../../apps/cg/dist/cg.cjs"),
};

export const sha256 = (content) => createHash("sha256").update(content).digest("hex");

export const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** The paths that `git status` shows. */
export const gitStatus = (project) =>
  project
    .git("status", "--porcelain", "--untracked-files=all")
    .split("\n")
    .filter(Boolean)
    .map((line) => line.slice(3));

export const buildLog = (name, lines = 2000) =>
  Array.from({ length: lines }, (_, line) => `compiled module ${line} of ${name}\n`).join("");
