#!/usr/bin/env node
// Starts ch from V8's code cache, which Node 20 has no switch for. Compiling is most of what a hook would cost.
import { readFileSync, writeSync } from "node:fs";
import { sep } from "node:path";
import { Script } from "node:vm";
import { CodeCache } from "./code-cache.ts";

declare const MAIN_CHUNK: string;

/** V8 caches only the functions that have run, so a chunk is cached anew on its first few uses. */
const LEARNING_RUNS = 8;

const folder = __dirname + sep;
const isHook = process.argv.slice(2).every((argument) => argument.startsWith("--plugin"));
// The resident host changes V8's flags, and code that is cached under those would be refused.
const mayWriteCache = process.argv[2] !== "serve";
const use = isHook ? "hook" : "command";
// The main chunk's name holds a hash of all the chunks, so a cache is never stale.
const cache = new CodeCache(`${folder}.v8-cache${sep}${MAIN_CHUNK.slice(2)}-${process.version}-${process.arch}-${use}`);
const chunks = new Map<string, { exports: unknown }>();
const learning: { id: string; source: string; script: Script; runs: number }[] = [];

const wrap = (body: string): string =>
  `(function (exports, require, module, __filename, __dirname, launcherImport) {${body}\n})`;

/** Made from text, so that the bundler leaves it as it is. */
const importByUrl = (url: string): Promise<unknown> => new Function("url", "return import(url)")(url);

function load(id: string): unknown {
  if (!id.startsWith("./")) return require(id);
  const loaded = chunks.get(id);
  if (loaded) return loaded.exports;
  const filename = folder + id.slice(2);
  const cached = cache.get(id);
  const source = cached?.source ?? wrap(readFileSync(filename, "utf8"));
  const script = new Script(source, { filename, cachedData: cached?.code });
  const runs = script.cachedDataRejected ? 0 : (cached?.runs ?? 0);
  if (mayWriteCache && runs < LEARNING_RUNS) learning.push({ id, source, script, runs: runs + 1 });
  const chunk = { exports: {} };
  chunks.set(id, chunk);
  script.runInThisContext()(chunk.exports, load, chunk, filename, __dirname, importByUrl);
  return chunk.exports;
}
load.resolve = require.resolve;

process.on("exit", () => {
  // Read only now, since `ch replay` sets it to leave an installation inside the project as it is.
  if (learning.length > 0 && !process.env.NODE_DISABLE_COMPILE_CACHE)
    cache.update(() =>
      learning.map(({ id, source, script, runs }) => [id, { source, runs, code: script.createCachedData() }]),
    );
});

try {
  load(MAIN_CHUNK);
} catch (error) {
  writeSync(2, `ch could not start: ${(error as Error).message.split("\n")[0]}. Install capsule-hooks again.\n`);
  process.exitCode = 1;
}
