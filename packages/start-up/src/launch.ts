// Compiling is most of what a hook would cost, and Node 20 has no switch for V8's code cache. So this stands in for
// `require` among a bundle's chunks.
import { readFileSync } from "node:fs";
import { sep } from "node:path";
import { Script } from "node:vm";
import { CodeCache } from "./code-cache.ts";

export interface Bundle {
  folder: string;
  /** Such as `./main-1a2b.cjs`. Its name has to hold a hash of all the chunks, so that a cache is never stale. */
  mainChunk: string;
  /** For what the bundle leaves out. */
  require: NodeJS.Require;
  /** Each use has a cache of its own, which holds only the functions that it needs. */
  use: string;
  mayWriteCache: boolean;
}

/**
 * V8 caches only the functions that have run, so a chunk is cached anew on its first few uses. So are those that run
 * with it, since a new kind of request calls other functions of theirs.
 */
const LEARNING_RUNS = 8;

/** Code from V8's cache cannot call `import()`. A chunk calls `launcherImport` in its place. */
const wrap = (body: string): string =>
  `(function (exports, require, module, __filename, __dirname, launcherImport) {${body}\n})`;

/** Made from text, so that the bundler leaves it as it is. */
const importByUrl = (url: string): Promise<unknown> => new Function("url", "return import(url)")(url);

/** Loads a bundle of CommonJS chunks from a code cache that it keeps beside them, and gives its exports. */
export function launch<Exports>({ folder, mainChunk, require, use, mayWriteCache }: Bundle): Exports {
  const cacheName = `${mainChunk.slice(2)}-${process.version}-${process.arch}-${use}`;
  const cache = new CodeCache([folder, ".v8-cache", cacheName].join(sep));
  const chunks = new Map<string, { exports: unknown }>();
  const ran: { id: string; source: string; script: Script; runs: number }[] = [];

  function load(id: string): unknown {
    if (!id.startsWith("./")) return require(id);
    const loaded = chunks.get(id);
    if (loaded) return loaded.exports;
    const filename = folder + sep + id.slice(2);
    const cached = cache.get(id);
    const source = cached?.source ?? wrap(readFileSync(filename, "utf8"));
    const script = new Script(source, { filename, cachedData: cached?.code });
    const runs = script.cachedDataRejected ? 0 : (cached?.runs ?? 0);
    if (mayWriteCache) ran.push({ id, source, script, runs: runs + 1 });
    // V8 keeps such an object as a table, which takes a few hundred names more quickly than a plain one does.
    const chunk = { exports: Object.create(null) };
    chunks.set(id, chunk);
    script.runInThisContext()(chunk.exports, load, chunk, filename, folder, importByUrl);
    return chunk.exports;
  }
  load.resolve = require.resolve;

  process.on("exit", () => {
    // Read only now, since `ch replay` sets it to leave an installation inside the project as it is.
    if (ran.some(({ runs }) => runs <= LEARNING_RUNS) && !process.env.NODE_DISABLE_COMPILE_CACHE)
      cache.update(() =>
        ran.map(({ id, source, script, runs }) => [id, { source, runs, code: script.createCachedData() }]),
      );
  });
  return load(mainChunk) as Exports;
}
