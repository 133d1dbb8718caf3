import { extname } from "node:path";
import { defaultLoaders, type Loader, type Options, type PublicExplorer } from "cosmiconfig";
import * as explorerModule from "cosmiconfig/dist/Explorer.js";
import { CONFIG_FILES, isScript } from "./files.ts";

// The `cosmiconfig()` factory first parses the folder's package.json, so a slip there would break the config too.
const { Explorer } = explorerModule as unknown as { Explorer: new (options: ExplorerOptions) => PublicExplorer };

type ExplorerOptions = Partial<Options> & { moduleName: string; metaConfigFilePath: null };

/** Finds and loads the project's config, in whichever format it is written. */
export async function searchConfig(projectRoot: string, loadScript: Loader): Promise<unknown> {
  const loadData: Loader = (file, content) =>
    defaultLoaders[file.endsWith(".json") ? ".json" : ".yaml"](file, content.replace(/^\uFEFF/, ""));
  const load: Loader = (file, content) => {
    if (content.includes("\0")) throw new Error("it is not UTF-8 text. Save it as UTF-8");
    return (isScript(file) ? loadScript : loadData)(file, content);
  };
  const explorer = new Explorer({
    moduleName: "capsule",
    searchPlaces: [...CONFIG_FILES],
    searchStrategy: "none",
    loaders: Object.fromEntries(CONFIG_FILES.map((name) => [extname(name), load])),
    transform: (result) => result,
    cache: false,
    ignoreEmptySearchPlaces: false,
    metaConfigFilePath: null,
    mergeImportArrays: true,
    mergeSearchPlaces: false,
  });
  return (await explorer.search(projectRoot))?.config;
}
