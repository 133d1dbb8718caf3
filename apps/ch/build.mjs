// Bundles ch as CommonJS chunks: they start faster than modules, and V8 can cache their compiled code on Node 20.
import { chmodSync, copyFileSync, readFileSync, rmSync } from "node:fs";
import { bundlePage } from "@capsule-hooks/report/bundle";
import { build } from "rolldown";
import { checkChunks, groups } from "./chunks.mjs";

const { dependencies } = JSON.parse(readFileSync("../../package.json", "utf8"));

// Only its WebAssembly files are needed at run time. Its JavaScript starts far faster from the bundle.
delete dependencies["@vscode/tree-sitter-wasm"];

// cosmiconfig names `typescript` in a loader that ch does not use.
const external = [...Object.keys(dependencies), "typescript"].map((name) => new RegExp(`^${name}(/|$)`));

// Code that is run from V8's cache cannot call `import()`, so the launcher lends it its own.
const nativeImport = {
  name: "native-import",
  transform: {
    filter: { id: /code[\\/]native\.ts$/ },
    handler: (code) => code.replace("import(url)", "launcherImport(url)"),
  },
};

// A chunk shares its names through getters, which a cold hook pays for one by one. A constant needs none.
const GETTER =
  /^Object\.defineProperty\(exports, ["']([\w$]+)["'], \{\s*enumerable: true,\s*get: function ?\(\) \{\s*return ([\w$]+);\s*\}\s*\}\);/gm;
const plainExports = {
  name: "plain-exports",
  renderChunk(code) {
    const constants = new Set(
      Array.from(code.matchAll(/^(?:const|(?:async )?function\*?) ([\w$]+)/gm), ([, name]) => name),
    );
    return code.replace(GETTER, (getter, key, name) => (constants.has(name) ? `exports.${key} = ${name};` : getter));
  },
};

const bundle = (input, output, options) =>
  build({
    input,
    external,
    platform: "node",
    // tree-sitter names `eval` for a kind of grammar that ch does not load.
    checks: { eval: false },
    resolve: { conditionNames: ["capsule-source", "node", "import", "default"], mainFields: ["module", "main"] },
    output: { dir: "dist", format: "cjs", dynamicImportInCjs: false, comments: { jsdoc: false }, ...output },
    ...options,
  });

rmSync("dist", { recursive: true, force: true });
const hashed = { entryFileNames: "[name]-[hash].cjs", chunkFileNames: "[name]-[hash].cjs" };
const { script, style } = await bundlePage();
const page = { PAGE_SCRIPT: JSON.stringify(script), PAGE_STYLE: JSON.stringify(style) };
// A hook reads the text of each chunk that it runs, and reads ASCII far faster than any other.
const minify = { compress: true, mangle: true, codegen: { removeWhitespace: true, asciiOnly: true } };
const { output } = await bundle(
  "src/main.ts",
  { ...hashed, minify, codeSplitting: { groups } },
  {
    plugins: [nativeImport, plainExports],
    // Otherwise the entry is a chunk of its own, and all that the host shares goes through getters.
    preserveEntrySignatures: "allow-extension",
    transform: { define: page },
  },
);
checkChunks(output);
const define = { MAIN_CHUNK: JSON.stringify(`./${output.find((chunk) => chunk.isEntry).fileName}`) };
await bundle("src/launcher.ts", { entryFileNames: "ch.cjs", minify }, { transform: { define } });
await bundle("src/spare/start.ts", { entryFileNames: "spare.cjs", codeSplitting: false });
// Apart from the rest, so that the chunks of a hook keep only the parts of zod that they use.
await bundle("zod/mini", { entryFileNames: "zod-mini.cjs" });
await bundle("src/define-config.ts", { entryFileNames: "index.mjs", format: "esm" });
copyFileSync("src/define-config.d.mts", "dist/index.d.mts");
copyFileSync("src/builtin-options.d.mts", "dist/builtin-options.d.mts");
chmodSync("dist/ch.cjs", 0o755);
