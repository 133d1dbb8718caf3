// Bundles cg as CommonJS, with a chunk for each command.
import { chmodSync, readFileSync } from "node:fs";
import { build } from "rolldown";

const { dependencies } = JSON.parse(readFileSync("../../package.json", "utf8"));

await build({
  input: { cg: "src/main.ts", "usage-worker": "src/usage-worker.ts" },
  external: Object.keys(dependencies),
  platform: "node",
  resolve: { conditionNames: ["capsule-source", "node", "import", "default"] },
  output: {
    dir: "dist",
    cleanDir: true,
    format: "cjs",
    dynamicImportInCjs: false,
    comments: { jsdoc: false },
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name]-[hash].cjs",
  },
});
chmodSync("dist/cg.cjs", 0o755);
