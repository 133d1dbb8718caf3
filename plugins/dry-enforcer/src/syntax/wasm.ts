import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { setFlagsFromString } from "node:v8";
import TreeSitter from "@vscode/tree-sitter-wasm";
import type { Grammar } from "../languages.ts";

const parsers = new Map<Grammar, Promise<TreeSitter.Parser>>();
let loading: Promise<unknown> = Promise.resolve();

/**
 * Left to itself, V8 starts to optimise the parser during the first parse. That takes several times as long as the
 * whole check, and a process cannot exit before it ends. The flags are put back as soon as may be: they belong to
 * the whole process, and V8 rejects cached code that was compiled under others.
 */
export function pauseOptimiser(): () => void {
  const setAll = (prefix: string): void => {
    for (const flag of ["wasm-dynamic-tiering", "wasm-tier-up"]) setFlagsFromString(prefix + flag);
  };
  setAll("--no-");
  return () => setAll("--");
}

/** Grammars load one at a time, since they share the flags and one runtime. */
export function parserFor(grammar: Grammar): Promise<TreeSitter.Parser> {
  let parser = parsers.get(grammar);
  if (!parser) {
    parser = loading.then(() => createParser(grammar));
    parsers.set(grammar, parser);
    loading = parser.catch(() => parsers.delete(grammar));
  }
  return parser;
}

async function createParser(grammar: Grammar): Promise<TreeSitter.Parser> {
  const folder = dirname(createRequire(import.meta.url).resolve("@vscode/tree-sitter-wasm"));
  const read = (name: string): Buffer => readFileSync(join(folder, `${name}.wasm`));
  const setup = { locateFile: (name: string) => join(folder, name), wasmBinary: read("tree-sitter") };
  const resume = pauseOptimiser();
  try {
    await TreeSitter.Parser.init(setup);
    return new TreeSitter.Parser().setLanguage(await TreeSitter.Language.load(read(`tree-sitter-${grammar}`)));
  } finally {
    resume();
  }
}
