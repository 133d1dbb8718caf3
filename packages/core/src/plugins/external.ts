import { ModuleLoader, type ProvidedModules, type Snapshot } from "../code/loader.ts";
import { type ConfigCode, loadConfig } from "../config/load.ts";
import type { Place } from "../context.ts";
import { StateFiles } from "../state-files.ts";
import { asPlugin, type Instance, instantiate } from "./instantiate.ts";

/** Where to get a plugin that is not built in. */
export interface ExternalSource {
  key: string;
  file: string;
  origin: "file" | "package";
  /** The last code that loaded, when the present code does not. */
  snapshot?: Snapshot;
  /** Options may hold functions, so they travel as the config's code. Absent for the default options. */
  config?: ConfigCode;
}

export const loaderFor = (place: Place, provided: ProvidedModules, snapshot?: Snapshot): ModuleLoader =>
  new ModuleLoader(new StateFiles(place.stateDir, "cache", "modules"), provided, snapshot);

export async function loadExternal(
  source: ExternalSource,
  place: Place,
  provided: ProvidedModules,
  loader: ModuleLoader = loaderFor(place, provided, source.snapshot),
): Promise<Instance> {
  const plugin = asPlugin(await loader.importDefault(source.file, source.origin));
  const { config } = source;
  const loaded =
    config && (await loadConfig(config.file, place.projectRoot, loaderFor(place, provided, config.snapshot)));
  return instantiate(plugin, loaded?.entries?.get(source.key) || {});
}
