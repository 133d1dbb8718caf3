import { join, resolve } from "node:path";
import type { Plugin } from "@capsule-hooks/sdk";
import { fingerprint } from "@capsule-hooks/text/internal";
import { CacheFiles } from "../cache-files.ts";
import type { ChildPool } from "../child/pool.ts";
import { isPath, type ProvidedModules } from "../code/loader.ts";
import type { Resolution } from "../code/resolve.ts";
import { areCurrent, codeStampOf, type Stamps } from "../code/stamps.ts";
import { type ConfigCode, hashOf } from "../config/load.ts";
import { configRootOf, type Place } from "../context.ts";
import { causeOf } from "../text.ts";
import { ExternalLoader, type ExternalSource } from "./external.ts";
import { defaultsOf, type Instance, instantiate, OptionsError } from "./instantiate.ts";
import type { Manifest } from "./manifest.ts";
import { inProcessRunner, type Runner } from "./runner.ts";

/** What an app brings to the host. */
export interface Distribution {
  builtins: Readonly<Record<string, () => Promise<{ default: Plugin }>>>;
  /** The built-in plugins that run when nothing names any. */
  defaults: readonly string[];
  provided: ProvidedModules;
  /** Changes with the built-in plugins' code, and so outdates what is cached of them. */
  buildId: string;
}

export interface ActivePlugin {
  key: string;
  manifest: Manifest;
  runner: Runner;
  isBuiltIn?: boolean;
  /** Loads it in this process, to run one of its commands. */
  load(): Promise<Instance>;
}

export interface Fault {
  kind: "options" | "missing" | "load";
  cause: string;
}

/** A plugin that no longer loads has both: it runs its last code that did. */
export interface Lookup {
  plugin?: ActivePlugin;
  fault?: Fault;
}

interface Description {
  file?: string;
  stamps: Stamps;
  manifest?: Manifest;
  /** What a built-in plugin's schema adds to these options. */
  defaults?: object;
  fault?: Fault;
  at: number;
}

export interface Configured {
  options: Record<string, unknown>;
  config: ConfigCode | undefined;
}

export const NO_SESSION = { sessionId: undefined, agentId: undefined };
export const LOAD_LIMIT_MS = 10_000;
/** A failure to load may pass with no change to a file that is known, as when a dependency is installed. */
const RETRY_AFTER_MS = 30_000;

/** Finds plugins by key, and remembers what each is, so that a request loads only those that it concerns. */
export class Catalog {
  /** Of the files that the lookups rest on. */
  readonly stamps: Stamps = {};
  readonly #place: Place;
  readonly #distribution: Distribution;
  readonly #cache: CacheFiles;
  readonly #descriptions: Map<string, Description>;
  readonly #cacheName: string;
  readonly #installation: string;
  readonly #used = new Set<string>();
  #hasLearnt = false;
  readonly #runners: Runner[] = [];
  #pool: ChildPool | undefined;

  /** Each `use` has a cache file of its own, so that a hook parses no more than it needs. */
  constructor(place: Place, distribution: Distribution, use: string) {
    this.#cacheName = `plugins-${fingerprint(use)}`;
    this.#installation = fingerprint(`${distribution.buildId}\0${configRootOf(place)}`);
    this.#place = place;
    this.#distribution = distribution;
    this.#cache = new CacheFiles(place.stateDir);
    this.#descriptions = new Map(this.#cache.read<[string, Description][]>(this.#cacheName));
  }

  async find(key: string, configured: Configured): Promise<Lookup> {
    const builtin = Object.hasOwn(this.#distribution.builtins, key) ? this.#distribution.builtins[key] : undefined;
    const id = this.#idOf(key, configured);
    if (!builtin) return this.#findExternal(id, key, configured);
    const { options } = configured;
    let instance: Promise<Instance> | undefined;
    const load = (): Promise<Instance> =>
      (instance ??= builtin().then((module) => instantiate(module.default, options, this.#known(id)?.defaults)));
    const runner = inProcessRunner(load, this.#place);
    return this.#lookUp(id, { key, load, runner, isBuiltIn: true }, async () => {
      const description = await describe(runner, { stamps: {} });
      return description.manifest ? { ...description, defaults: defaultsOf(await load(), options) } : description;
    });
  }

  /** The file that an external plugin's key names: in the project, or installed beside `ch`. */
  async locate(key: string): Promise<string | undefined> {
    return (await this.#resolve(key)).file;
  }

  /** Call it after the last lookup. What no lookup needed is dropped. */
  save(): void {
    if (this.#hasLearnt)
      this.#cache.write(
        this.#cacheName,
        [...this.#descriptions].filter(([id]) => this.#used.has(id)),
      );
  }

  isCurrent(): boolean {
    return areCurrent(this.stamps) && this.#runners.every((runner) => areCurrent(runner.loaded.stamps));
  }

  /** What has gone wrong in the plugins since they answered, each with its fix. */
  takeProblems(): string[] {
    return this.#pool?.takeProblems() ?? [];
  }

  close(): void {
    this.#pool?.close();
  }

  async #resolve(key: string): Promise<Resolution> {
    const { resolveSpecifier } = await import("../code/resolve.ts");
    const inProject = resolveSpecifier(key, join(configRootOf(this.#place), "capsule.config.ts"));
    if (inProject.file || isPath(key)) return inProject;
    const { file, stamps } = resolveSpecifier(key, resolve(this.#place.chCommand.at(-1) ?? ""));
    return { file, stamps: { ...inProject.stamps, ...stamps } };
  }

  async #findExternal(id: string, key: string, { config, options }: Configured): Promise<Lookup> {
    const given = config ? { config } : { options };
    const origin = isPath(key) ? "file" : "package";
    const lastGoodName = `last-good-${fingerprint(key)}`;
    const { file, stamps } = this.#known(id) ?? (await this.#resolve(key));
    Object.assign(this.stamps, stamps);
    const found: Lookup = file
      ? await this.#describeExternal(id, { key, file, origin, ...given }, stamps)
      : { fault: { kind: "missing", cause: "it was not found" } };
    const snapshot = found.plugin?.runner.loaded.snapshot;
    if (snapshot && origin === "file") this.#cache.write(lastGoodName, { file, snapshot });
    if (found.fault?.kind !== "load") return found;

    const lastGood = this.#cache.read<ConfigCode>(lastGoodName) ?? this.#cache.readUnsealed<ConfigCode>(lastGoodName);
    if (!lastGood) return found;
    const { plugin } = await this.#describeExternal(id + hashOf(lastGood), { key, origin, ...given, ...lastGood });
    return { plugin, fault: found.fault };
  }

  async #describeExternal(id: string, source: ExternalSource, stamps: Stamps = {}): Promise<Lookup> {
    const load = (): Promise<Instance> =>
      new ExternalLoader(this.#place, this.#distribution.provided).load(source).instance;
    const { ChildPool } = await import("../child/pool.ts");
    this.#pool ??= new ChildPool(this.#place);
    const runner = this.#pool.runnerFor(source);
    const { key, file } = source;
    const learn = (): Promise<Description> =>
      describe(runner, { file, stamps: { [file]: codeStampOf(file), ...stamps } });
    return this.#lookUp(id, { key, load, runner }, learn);
  }

  async #lookUp(
    id: string,
    plugin: Omit<ActivePlugin, "manifest">,
    learn: () => Promise<Description>,
  ): Promise<Lookup> {
    this.#runners.push(plugin.runner);
    const { manifest, fault, stamps } = this.#known(id) ?? this.#remember(id, await learn());
    Object.assign(this.stamps, stamps);
    return manifest ? { plugin: { ...plugin, manifest } } : { fault };
  }

  #idOf(key: string, { options, config }: Configured): string {
    const plain = JSON.stringify(options, (_, value) => (typeof value === "bigint" ? String(value) : value));
    return `${this.#installation} ${key} ${hashOf(config)} ${fingerprint(plain)}`;
  }

  #known(id: string): Description | undefined {
    const known = this.#descriptions.get(id);
    // Once a lookup has used it, `isCurrent` watches its files.
    if (!known || this.#used.has(id)) return known;
    const isDueRetry = known.fault?.kind === "load" && Date.now() - known.at > RETRY_AFTER_MS;
    if (isDueRetry || !areCurrent(known.stamps)) return undefined;
    this.#used.add(id);
    return known;
  }

  #remember(id: string, description: Description): Description {
    this.#descriptions.set(id, description);
    this.#used.add(id);
    this.#hasLearnt = true;
    return description;
  }
}

/** Loads a plugin to learn what it is. */
async function describe(runner: Runner, { file, stamps }: Pick<Description, "file" | "stamps">): Promise<Description> {
  const outcome = await runner.run({ kind: "manifest" }, NO_SESSION, LOAD_LIMIT_MS).then(
    ({ result }) => ({ manifest: result }),
    (error): { fault: Fault } => ({
      fault: { kind: error instanceof OptionsError ? "options" : "load", cause: causeOf(error) },
    }),
  );
  return { ...outcome, file, stamps: { ...runner.loaded.stamps, ...stamps }, at: Date.now() };
}
