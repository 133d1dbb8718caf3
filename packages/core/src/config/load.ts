import { basename, sep } from "node:path";
import { fingerprint } from "@capsule-hooks/text/internal";
import type { ModuleLoader, Snapshot } from "../code/loader.ts";
import { ABSENT, codeStampOf, type Stamps } from "../code/stamps.ts";
import { withTimeLimit } from "../deadline.ts";
import { CONFIG_FILES, isScript } from "./files.ts";
import { type Config, parseConfig } from "./shape.ts";

/** A config as code, which can be run again: by a plugin's own process, or as the last good config. */
export interface ConfigCode {
  file: string;
  snapshot: Snapshot;
}

export interface LoadedConfig extends Config {
  code: ConfigCode | undefined;
}

const TIME_LIMIT_MS = 20_000;

interface FoundConfig {
  configFile: string | undefined;
  /** A second config, which is ignored. */
  rival: string | undefined;
  /** Of the config, and of each place where a new one would be preferred to it. */
  stamps: Stamps;
}

export function findConfig(projectRoot: string): FoundConfig {
  const found: FoundConfig = { configFile: undefined, rival: undefined, stamps: {} };
  for (const name of CONFIG_FILES) {
    const file = projectRoot + sep + name;
    const stamp = codeStampOf(file);
    if (!found.configFile) found.stamps[file] = stamp;
    if (stamp !== ABSENT) found[found.configFile ? "rival" : "configFile"] ??= file;
  }
  return found;
}

export function loadConfig(file: string, projectRoot: string, loader: ModuleLoader): Promise<LoadedConfig> {
  return withTimeLimit(TIME_LIMIT_MS, async () => {
    const run = (script: string): Promise<unknown> => loader.importDefault(script, "file");
    const isCode = file in loader.snapshot || isScript(file);
    const value = isCode ? await run(file) : await (await import("./data.ts")).loadDataConfig(file, run);
    const config = parseConfig(value, projectRoot, !isScript(file));
    return { ...config, code: { file, snapshot: file in loader.snapshot ? loader.snapshot : dataAsCode(file, value) } };
  });
}

function dataAsCode(file: string, value: unknown): Snapshot {
  const code = `module.exports = JSON.parse(${JSON.stringify(JSON.stringify(value))});`;
  return { [file]: { sourceHash: fingerprint(code), code, imports: {} } };
}

export const hashOf = (code: ConfigCode | undefined): string =>
  Object.values(code?.snapshot ?? {}).reduce((hash, module) => hash + module.sourceHash, basename(code?.file ?? ""));
