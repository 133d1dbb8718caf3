import { readdirSync, readFileSync } from "node:fs";
import { isAbsolute, resolve } from "node:path";
import { stampOf, statsOf } from "@capsule-hooks/files/internal";
import { projectPath } from "@capsule-hooks/paths/internal";
import { isSecretFile } from "@capsule-hooks/secrets/files";
import { secretTest } from "@capsule-hooks/source/internal";
import { createHash } from "@capsule-hooks/text/internal";
import type { ProjectStore } from "../store.ts";
import type { NoteFile } from "./note.ts";

const MAX_HASHED_BYTES = 16 * 1024 * 1024;
const MAX_MENTIONS = 8;
/** Starts the hash of a file that the project marks as secret, so that comparing it needs no globs. */
const UNREAD = "unread:";

/** A folder is known by its names. A huge or secret file is known by its size and time, and is not read. */
function hashOf(file: string, isMarked: boolean): string {
  const stats = statsOf(file);
  if (!stats) return "";
  const hash = createHash("sha256");
  try {
    if (stats.isDirectory()) hash.update(readdirSync(file).sort().join("\n"));
    else if (!stats.isFile() || stats.size > MAX_HASHED_BYTES || isMarked || isSecretFile(file)) {
      hash.update(`${stats.size}:${stats.mtimeMs}`);
    } else hash.update(readFileSync(file, "latin1").replaceAll("\r\n", "\n"), "latin1");
  } catch {
    return "";
  }
  return (isMarked ? UNREAD : "") + hash.digest("hex");
}

/** Gives a test of whether the project marks one of its paths as secret. */
export async function markedTest({
  projectRoot,
  env = {},
  secretGlobs,
}: ProjectStore): Promise<(path: string) => boolean> {
  if (!secretGlobs?.length) return () => false;
  const isSecret = await secretTest({ projectRoot, env, secretGlobs });
  return (path) => isSecret(resolve(projectRoot, path));
}

export function snapshot(projectRoot: string, path: string, isMarked: boolean): NoteFile {
  const file = resolve(projectRoot, path);
  return { path, stamp: stampOf(file), hash: hashOf(file, isMarked) };
}

/** Returns a test of whether a file differs from a note's memory of it. It hashes each file at most once. */
export function changeDetector(projectRoot: string): (file: NoteFile) => boolean {
  const hashes = new Map<string, string>();
  return ({ path, stamp, hash }) => {
    const file = resolve(projectRoot, path);
    const now = stampOf(file);
    if (now === "") return true;
    if (now === stamp) return false;
    if (hash === "") return true;
    const isMarked = hash.startsWith(UNREAD);
    const key = `${isMarked} ${now} ${file}`;
    if (!hashes.has(key)) hashes.set(key, hashOf(file, isMarked));
    return hashes.get(key) !== hash;
  };
}

/** The project's files that a text names, by their path or by the name of one of the `known` files. */
export function mentionedPaths(projectRoot: string, text: string, known: readonly string[] = []): string[] {
  const words = text.split(/[\s`"'‘’“”,;<>]+/).flatMap((word) => {
    const bare = word.replace(/^[(@[*]+/, "").replace(/(?:[:#]L?\d[\d:L-]{0,20})?[).:!?*\]]{0,5}$/, "");
    return /[./]|file$/.test(bare) && bare.length < 300 ? [bare] : [];
  });
  const paths = words.flatMap((word) => {
    if (statsOf(resolve(projectRoot, word))?.isFile()) return [projectPath(projectRoot, word)];
    const named = known.filter((path) => path.endsWith(`/${word}`) && statsOf(resolve(projectRoot, path)));
    return named.length === 1 ? named : [];
  });
  return [...new Set(paths)].filter((path) => !isAbsolute(path)).slice(0, MAX_MENTIONS);
}
