#!/usr/bin/env node
// Starts ch from V8's code cache, which Node 20 has no switch for. Compiling is most of what a hook would cost.
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

declare const MAIN_CHUNK: string;

/** V8 caches only the functions that have run, so a cache is written anew on its first few uses. */
const LEARNING_RUNS = 12;

const isHook = process.argv.slice(2).every((argument) => argument.startsWith("-"));
const cacheFolder = join(__dirname, ".v8-cache", `${process.version}-${process.arch}-${isHook ? "hook" : "command"}`);
const chunks = new Map<string, { exports: unknown }>();
const toCache: { name: string; script: Script; runs: number }[] = [];

function readCache(name: string): Buffer | undefined {
  try {
    return readFileSync(join(cacheFolder, name));
  } catch {
    return undefined;
  }
}

function writeCaches(): void {
  if (process.env.NODE_DISABLE_COMPILE_CACHE) return;
  for (const { name, script, runs } of toCache) {
    const draft = join(cacheFolder, `${name}.${process.pid}`);
    try {
      mkdirSync(cacheFolder, { recursive: true });
      // V8 trusts what it reads, so the file has to be whole even after a power cut.
      writeFileSync(draft, Buffer.concat([Buffer.from([runs]), script.createCachedData()]), { flush: true });
      renameSync(draft, join(cacheFolder, name));
    } catch (error) {
      // An installation that cannot be written to only starts a little slower.
      if ((error as NodeJS.ErrnoException).code === "ENOSPC") rmSync(draft, { force: true });
      return;
    }
  }
}

/** A chunk's name holds a hash of its content, so its cache is never stale. */
function load(id: string): unknown {
  if (!id.startsWith("./")) return require(id);
  const loaded = chunks.get(id);
  if (loaded) return loaded.exports;
  const filename = join(__dirname, id);
  const cache = readCache(id);
  const source = `(function (exports, require, module, __filename, __dirname, launcherImport) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData: cache?.subarray(1) });
  const runs = script.cachedDataRejected ? 0 : (cache?.[0] ?? 0);
  if (runs < LEARNING_RUNS) toCache.push({ name: id, script, runs: runs + 1 });
  const chunk = { exports: {} };
  chunks.set(id, chunk);
  script.runInThisContext()(chunk.exports, load, chunk, filename, __dirname, importByUrl);
  return chunk.exports;
}
load.resolve = require.resolve;

const importByUrl = new Function("url", "return import(url)");

try {
  process.on("exit", writeCaches);
  load(MAIN_CHUNK);
} catch (error) {
  writeSync(2, `ch could not start: ${(error as Error).message.split("\n")[0]}. Install capsule-hooks again.\n`);
  process.exitCode = 1;
}
