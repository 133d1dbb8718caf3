import { basename } from "node:path";
import { CacheFiles, LAST_GOOD_CONFIG } from "./cache-files.ts";
import { isPath } from "./code/loader.ts";
import type { ConfigCode } from "./config/load.ts";
import { findConfig, hashOf, type LoadedConfig, loadConfig } from "./config/load.ts";
import { canonicalKey, enabledKeys, parseConfig } from "./config/shape.ts";
import { configRootOf, type Place } from "./context.ts";
import { type ActivePlugin, Catalog, type Distribution, type Fault } from "./plugins/catalog.ts";
import { loaderFor } from "./plugins/external.ts";
import { didYouMean, nearest } from "./suggest.ts";
import { causeOf, sentence } from "./text.ts";

/** Which plugins run, with which options. */
export interface Plan {
  plugins: ActivePlugin[];
  /** What the user has to fix, each with its fix. */
  problems: string[];
  configFile: string | undefined;
  /** The config in force, which is the last good one while the present one is broken. */
  config: LoadedConfig;
  isConfigBroken: boolean;
  catalog: Catalog;
}

export interface PlanSource {
  place: Place;
  distribution: Distribution;
  /** As `--plugins` gives them. */
  only?: readonly string[];
  /** Stands in for the config file. */
  config?: unknown;
}

interface Selection {
  plugins: ActivePlugin[];
  problems: string[];
  /** The problems that are mistakes in the config. */
  mistakes: string[];
}

const NO_CONFIG: LoadedConfig = { code: undefined, entries: undefined };

/** A broken config never switches a guard off: the last good one stays in force, or else the defaults. */
export async function makePlan(source: PlanSource): Promise<Plan> {
  const { place, distribution } = source;
  const catalog = new Catalog(place, distribution, source.only?.join() ?? (source.config ? "given" : "config"));
  const { configFile, rival, stamps } = findConfig(configRootOf(place));
  Object.assign(catalog.stamps, stamps);
  const name = basename(configFile ?? "The config");
  const cache = new CacheFiles(place.stateDir);
  const planOf = (config: LoadedConfig, { plugins, problems }: Selection, ...more: string[]): Plan => {
    catalog.save();
    const ignored = rival ? [`${basename(rival)} is ignored, since ${name} is there too. Keep one of them.`] : [];
    return {
      plugins,
      problems: [...more, ...ignored, ...problems],
      configFile,
      config,
      isConfigBroken: more.length > 0,
      catalog,
    };
  };

  const loader = loaderFor(place, distribution.provided);
  let config = NO_CONFIG;
  let mistakes: string[];
  try {
    if (source.config) config = { code: undefined, ...parseConfig(source.config, configRootOf(place)) };
    else if (configFile) config = await loadConfig(configFile, configRootOf(place), loader);
    const selection = await select(config, source, catalog);
    mistakes = selection.mistakes;
    if (mistakes.length === 0) {
      if (!source.config) rememberAsGood(config.code, cache);
      return planOf(config, selection);
    }
  } catch (error) {
    mistakes = [sentence(causeOf(error))];
  } finally {
    Object.assign(catalog.stamps, loader.stamps);
  }

  const lastGood = source.config ? undefined : await loadLastGood(source, cache);
  // The slip may be in a guard's own name, so the default plugins run beside those that are named.
  const standIn = lastGood ?? { ...config, defaults: true };
  const meanwhile = lastGood ? "the last good config stays in force" : "the defaults stand in for what is wrong";
  const problem = `${name}: ${mistakes.join(" ")} Until that is fixed, ${meanwhile}.`;
  return planOf(standIn, await select(standIn, source, catalog), problem);
}

function rememberAsGood(code: ConfigCode | undefined, cache: CacheFiles): void {
  if (hashOf(cache.read(LAST_GOOD_CONFIG)) === hashOf(code)) return;
  if (code) cache.write(LAST_GOOD_CONFIG, code);
  else cache.remove(LAST_GOOD_CONFIG);
}

async function loadLastGood({ place, distribution }: PlanSource, cache: CacheFiles): Promise<LoadedConfig | undefined> {
  const code = cache.read<ConfigCode>(LAST_GOOD_CONFIG) ?? cache.readUnsealed<ConfigCode>(LAST_GOOD_CONFIG);
  const loader = loaderFor(place, distribution.provided, code?.snapshot);
  return code && loadConfig(code.file, configRootOf(place), loader).catch(() => undefined);
}

async function select(config: LoadedConfig, source: PlanSource, catalog: Catalog): Promise<Selection> {
  const { builtins, defaults } = source.distribution;
  const { code, entries } = config;
  const configured = enabledKeys(config, defaults);
  const picked = source.only?.map((key) => canonicalKey(key, configRootOf(source.place))) ?? configured;
  const inConfigOrder = new Set([...(entries ? configured : []).filter((key) => picked.includes(key)), ...picked]);
  const selection: Selection = { plugins: [], problems: [], mistakes: [] };
  const names = Object.keys(builtins);
  // A default plugin that nobody named gives way to a listed one of the same name.
  const isImplied = (key: string): boolean => !entries?.has(key) && !source.only?.includes(key);

  for (const key of inConfigOrder) {
    const options = entries?.get(key) ?? {};
    if (options === false) continue;
    const { plugin, fault } = await catalog.find(key, { options, config: code });
    const isMistake =
      entries?.has(key) && (fault?.kind === "options" || (fault?.kind === "missing" && nearest(key, names)));
    if (fault) (isMistake ? selection.mistakes : selection.problems).push(explain(key, fault, Boolean(plugin), names));
    const usable =
      plugin ?? (fault?.kind === "options" && (await catalog.find(key, { options: {}, config: undefined })).plugin);
    if (!usable) continue;
    const twin = selection.plugins.find(({ manifest }) => manifest.name === usable.manifest.name);
    if (!twin) selection.plugins.push(usable);
    else if (isImplied(twin.key)) selection.plugins[selection.plugins.indexOf(twin)] = usable;
    else if (!isImplied(key))
      selection.problems.push(`"${key}" is off, since "${twin.key}" has the same name. Remove one of them.`);
  }

  // A misspelt name is not picked by `--plugins`, and its options would be lost in silence.
  for (const [key, options] of entries ?? []) {
    const isRunning = inConfigOrder.has(key) && options !== false;
    if (isRunning || names.includes(key) || isPath(key) || !nearest(key, names) || (await catalog.locate(key)))
      continue;
    selection.mistakes.push(explain(key, { kind: "missing", cause: "" }, false, names));
  }
  return selection;
}

function explain(key: string, { kind, cause }: Fault, runsLastGood: boolean, builtins: string[]): string {
  if (kind === "options") return `In plugins["${key}"], ${sentence(cause)}`;
  if (kind === "load") {
    const meanwhile = runsLastGood ? "its last working version runs" : "it is off";
    return `The plugin "${key}" did not load: ${sentence(cause)} Until that is fixed, ${meanwhile}.`;
  }
  if (isPath(key)) return `The plugin "${key}" was not found. Correct its path, which starts at the project's root.`;
  // Capsule's own packages are on no registry, where someone else could take their names.
  const install = key.startsWith("@capsule-hooks/") ? "Install its tarball" : `Run "npm install -D ${key}"`;
  const fix = nearest(key, builtins) ? didYouMean(key, builtins) : `${install}, or see "ch plugins".`;
  return `There is no plugin "${key}". ${fix}`;
}
