import { relative, resolve, sep } from "node:path";
import { isObject } from "@capsule-hooks/text/internal";
import { isPath } from "../code/loader.ts";
import { didYouMean } from "../suggest.ts";

/** Options by plugin key, in the config's order. `false` turns a plugin off. */
export type PluginEntries = ReadonlyMap<string, Record<string, unknown> | false>;

export interface Config {
  /** Absent if the config lists no plugins. */
  entries: PluginEntries | undefined;
  /** Whether the default plugins run beside the listed ones. Absent if the config does not say. */
  defaults?: boolean;
}

const SETTINGS = ["plugins", "defaults"];

const SCRIPT_EXAMPLE = 'export default { defaults: true, plugins: { "loc-validator": { max: 80 } } }';
/** It is YAML too. */
const DATA_EXAMPLE = '{ "defaults": true, "plugins": { "loc-validator": { "max": 80 } } }';

/** One spelling for each path, relative to the project, so that the flag and the config agree and can be committed. */
export function canonicalKey(key: string, projectRoot: string): string {
  const isBarePath = key.includes("/") && /^[^@].*\/.*\.[cm]?ts$/.test(key);
  if (!isPath(key) && !isBarePath) return key;
  const path = relative(projectRoot, resolve(projectRoot, key.replaceAll("\\", "/"))).replaceAll(sep, "/");
  return path.startsWith("../") ? path : `./${path}`;
}

/** Throws, with the key and the fix, if the value has another shape. */
export function parseConfig(config: unknown, projectRoot: string, isData = false): Config {
  const example = isData ? DATA_EXAMPLE : SCRIPT_EXAMPLE;
  if (!isObject(config))
    throw new Error(`it has no object${isData ? "" : " as its default export"}. Write: ${example}`);
  const stray = Object.keys(config).find((key) => !SETTINGS.includes(key) && key !== "$schema");
  if (stray) throw new Error(`"${stray}" is not a setting. ${didYouMean(stray, SETTINGS)}`);
  const { plugins, defaults } = config;
  if (defaults !== undefined && typeof defaults !== "boolean")
    throw new Error('"defaults" must be true or false. To choose among them, set a plugin to false under "plugins"');
  // YAML gives null for `plugins:` with nothing under it.
  if (plugins === undefined || (plugins === null && defaults !== undefined)) return { entries: undefined, defaults };
  if (!isObject(plugins)) throw new Error(`"plugins" must be an object of options by name. Write: ${example}`);
  const entries = new Map(
    Object.entries(plugins).map(([key, options]) => [canonicalKey(key, projectRoot), optionsOf(key, options)]),
  );
  return { entries, defaults };
}

/**
 * The plugins that a config turns on, in order. Listed ones keep the order of their keys. A default one that is not
 * listed follows the default before it, so that setting one plugin's options moves nothing.
 */
export function enabledKeys({ entries, defaults = !entries }: Config, defaultKeys: readonly string[]): string[] {
  const isOn = (key: string): boolean => entries?.get(key) !== false;
  const keys = [...(entries?.keys() ?? [])].filter(isOn);
  let next = 0;
  for (const key of defaults ? defaultKeys.filter(isOn) : []) {
    if (!keys.includes(key)) keys.splice(next, 0, key);
    next = keys.indexOf(key) + 1;
  }
  return keys;
}

function optionsOf(key: string, options: unknown): Record<string, unknown> | false {
  if (key.includes(",")) throw new Error(`plugins["${key}"] has a comma. Give each plugin a key of its own, with none`);
  if (options === false || isObject(options)) return options;
  // YAML gives null for a key with nothing after it.
  if (options === true || options === null || options === undefined) return {};
  throw new Error(`plugins["${key}"] must be an object of options, or false. Write {} for the defaults`);
}
