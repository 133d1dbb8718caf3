import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./run.mjs";

export const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));

/** The packages in these folders of the workspace. */
export function packagesIn(...groups) {
  return groups
    .flatMap((group) => readdirSync(join(root, group)).map((name) => `${group}/${name}`))
    .filter((path) => existsSync(join(root, path, "package.json")))
    .sort()
    .map((path) => ({ path, folder: join(root, path), manifest: manifestOf(join(root, path)) }));
}

/** What goes to the registry, apart from the root. */
export const libraries = () => packagesIn("packages", "plugins").filter(({ manifest }) => !manifest.private);
