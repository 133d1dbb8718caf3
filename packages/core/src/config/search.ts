import { extname } from "node:path";
import { defaultLoaders, type Loader } from "cosmiconfig";
// The `cosmiconfig()` factory first parses the folder's package.json, so a slip there would break the config too.
import { Explorer } from "cosmiconfig/dist/Explorer.js";
import { CONFIG_FILES, isScript } from "./files.ts";

/** Finds and loads the project's config, in whichever format it is written. */
export async function searchConfig(projectRoot: string, loadScript: Loader): Promise<unknown> {
  const loadData: Loader = (file, content) =>
    defaultLoaders[file.endsWith(".json") ? ".json" : ".yaml"](file, content.replace(/^\uFEFF/, ""));
  const explorer = new Explorer({
    moduleName: "capsule",
    searchPlaces: [...CONFIG_FILES],
    searchStrategy: "none",
    loaders: Object.fromEntries(CONFIG_FILES.map((name) => [extname(name), isScript(name) ? loadScript : loadData])),
    transform: (result) => result,
    cache: false,
    ignoreEmptySearchPlaces: false,
    metaConfigFilePath: null,
    mergeImportArrays: true,
    mergeSearchPlaces: false,
  });
  return (await explorer.search(projectRoot))?.config;
}
