// The client runs no build for a plugin, so its folder needs the built package and all that it loads.
import { cpSync, existsSync, realpathSync, renameSync, rmSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { manifestOf } from "./packages.mjs";
import { root } from "./run.mjs";

const RUNTIME = join(root, "apps", "claude-plugin", "dist");
/** Sessions may be running the last build, so the new one is made apart. */
const DRAFT = join(root, "dist", "claude-plugin");

export function bundleClaudePlugin() {
  rmSync(DRAFT, { recursive: true, force: true });
  const bundles = Object.values(manifestOf(root).bin).map((file) => dirname(file));
  for (const path of ["package.json", "LICENSE", "dist/kit", ...bundles]) copy(join(root, path), join(DRAFT, path));
  copyDependencies(root, DRAFT);
  rmSync(RUNTIME, { recursive: true, force: true });
  renameSync(DRAFT, RUNTIME);
}

function copyDependencies(from, to) {
  const { dependencies, optionalDependencies } = manifestOf(from);
  for (const name of Object.keys({ ...dependencies, ...optionalDependencies })) {
    const found = createRequire(join(from, "package.json"))
      .resolve.paths(name)
      .map((folder) => join(folder, name))
      .find(existsSync);
    // The native modules of other platforms are not installed.
    if (!found) continue;
    const [source, target] = [realpathSync(found), join(to, "node_modules", name)];
    copy(source, target);
    copyDependencies(source, target);
  }
}

function copy(from, to) {
  const filter = (path) => !["node_modules", ".v8-cache"].includes(basename(path));
  cpSync(from, to, { recursive: true, filter });
}
