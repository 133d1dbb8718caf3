import { readFileSync } from "node:fs";
import { basename, isAbsolute } from "node:path";
import { pathToFileURL } from "node:url";
import { withoutBom } from "@capsule-hooks/files/internal";
import { compileModule, runCompiled } from "@capsule-hooks/start-up/internal";
import { fingerprint } from "@capsule-hooks/text/internal";
import type { CacheFiles } from "../cache-files.ts";
import { forgetChangedModules, importNatively, nodeModule } from "./native.ts";
import type { Resolution, Syntax } from "./resolve.ts";
import { areCurrent, codeStampOf, type Stamps } from "./stamps.ts";

interface CompiledModule {
  sourceHash: string;
  code: string;
  /** Resolved paths, by specifier. That of a `require` has "require " before it. */
  imports: Record<string, string>;
  /** What each of those rests on, also where nothing was found. */
  importStamps?: Record<string, Stamps>;
}

/** Compiled modules by path: enough to run them again after their files have changed. */
export type Snapshot = Record<string, CompiledModule>;

/** Modules that users' code can import without installing them. Each may be given as a promise. */
export type ProvidedModules = Readonly<Record<string, () => unknown>>;

type Exports = Record<string, unknown>;

const REQUIRE_CALL = /\brequire\(\s*["']([^"'\n]+)["']\s*\)/g;

export const isPath = (specifier: string): boolean =>
  (specifier.startsWith(".") && /^\.\.?([\\/]|$)/.test(specifier)) || isAbsolute(specifier);

/**
 * Runs users' TypeScript and JavaScript. Loading the compiler takes several times as long as a whole hook, so the
 * compiled code is cached by its source. Values are never cached: `process.env` is read on each run.
 */
export class ModuleLoader {
  /** Of every file that was loaded, and of all that led to it. */
  readonly stamps: Stamps = {};
  readonly snapshot: Snapshot;
  readonly #given: Snapshot;
  readonly #cache: CacheFiles;
  readonly #provided: ProvidedModules;
  readonly #modules = new Map<string, { exports: Exports }>();

  /** Modules in `snapshot` are run as they are there, whatever their files hold now. */
  constructor(cache: CacheFiles, provided: ProvidedModules, snapshot: Snapshot = {}) {
    this.#cache = cache;
    this.#provided = provided;
    this.#given = snapshot;
    this.snapshot = { ...snapshot };
  }

  /** The default export of a file, or of the entry of an installed package, which Node loads by itself. */
  async importDefault(file: string, origin: "file" | "package"): Promise<unknown> {
    const exports = await this.#import(file, origin);
    // An editor may leave a file empty for a moment as it saves. That must not pass for a config with no settings.
    if (this.snapshot[file]?.code === "") return undefined;
    const value = exports?.__esModule ? exports.default : exports;
    // CommonJS that was compiled from a module holds its default export one level down.
    return (value as Exports | undefined)?.__esModule ? (value as Exports).default : value;
  }

  async #import(file: string, origin: "file" | "package", stamps: Stamps = {}): Promise<Exports> {
    this.stamps[file] ??= codeStampOf(file);
    if (origin === "file" || /\.([cm]?ts|json)$/.test(file)) return this.#run(file);
    forgetChangedModules(stamps);
    return { ...(await importNatively(file)), __esModule: true };
  }

  async #run(file: string): Promise<Exports> {
    const started = this.#modules.get(file);
    if (started) return started.exports;
    const compiled = this.snapshot[file] ?? (await this.#compile(file));
    this.snapshot[file] = compiled;
    const module = { exports: {} };
    this.#modules.set(file, module);
    await runCompiled(compiled.code, {
      file,
      module,
      require: await this.#requireFor(file, compiled),
      import: (specifier) => this.#importFrom(file, compiled, specifier),
      resolve: (specifier) => pathToFileURL(nodeModule().createRequire(file).resolve(specifier)).href,
    });
    return module.exports;
  }

  async #importFrom(from: string, compiled: CompiledModule, specifier: string): Promise<unknown> {
    if (Object.hasOwn(this.#provided, specifier)) return this.#provided[specifier]?.();
    const builtin = process.getBuiltinModule(specifier);
    if (builtin) return builtin;
    const { file, stamps } = await this.#resolve(from, compiled, specifier, "import");
    if (file) return this.#import(file, isPath(specifier) ? "file" : "package", stamps);
    const fix = isPath(specifier) ? "Correct the path" : "Install it";
    throw new Error(`${basename(from)} imports "${specifier}", which was not found. ${fix}`);
  }

  /** `require` cannot wait, so what the code asks of it by name is looked up first. */
  async #requireFor(from: string, compiled: CompiledModule): Promise<(specifier: string) => unknown> {
    const provided = new Map<string, unknown>();
    const found = new Map<string, Resolution>();
    for (const [, specifier = ""] of compiled.code.includes("require(") ? compiled.code.matchAll(REQUIRE_CALL) : []) {
      if (Object.hasOwn(this.#provided, specifier)) provided.set(specifier, await this.#provided[specifier]?.());
      else if (!nodeModule().isBuiltin(specifier))
        found.set(specifier, await this.#resolve(from, compiled, specifier, "require"));
    }
    return (specifier) => {
      if (Object.hasOwn(this.#provided, specifier)) return provided.get(specifier) ?? this.#provided[specifier]?.();
      const { file = specifier, stamps } = found.get(specifier) ?? {};
      if (stamps) forgetChangedModules(stamps);
      return nodeModule().createRequire(from)(file);
    };
  }

  async #compile(file: string): Promise<CompiledModule> {
    const text = readText(file);
    const source = text.startsWith("#!") ? text.replace(/^#!.*/, "") : text;
    const sourceHash = fingerprint(source);
    const cached = this.#cache.read<CompiledModule>(fingerprint(file));
    if (cached?.sourceHash === sourceHash) return cached;
    const code = file.endsWith(".json")
      ? `module.exports = JSON.parse(${JSON.stringify(source)});`
      : source.trim() && (await compileModule(file, source));
    const compiled = { sourceHash, code, imports: {} };
    this.#cache.write(fingerprint(file), compiled);
    return compiled;
  }

  async #resolve(from: string, compiled: CompiledModule, specifier: string, syntax: Syntax): Promise<Resolution> {
    const key = syntax === "import" ? specifier : `require ${specifier}`;
    let file = Object.hasOwn(compiled.imports, key) ? compiled.imports[key] : undefined;
    if (file && syntax === "import" && file in this.#given) return { file, stamps: {} };
    let stamps = compiled.importStamps?.[key];
    if (!stamps || !areCurrent(stamps)) {
      ({ file, stamps } = (await import("./resolve.ts")).resolveSpecifier(specifier, from, syntax));
      if (file) compiled.imports[key] = file;
      else delete compiled.imports[key];
      compiled.importStamps = { ...compiled.importStamps, [key]: stamps };
      if (!(from in this.#given)) this.#cache.write(fingerprint(from), compiled);
    }
    for (const [path, stamp] of Object.entries(stamps)) this.stamps[path] ??= stamp;
    return { file, stamps };
  }
}

/** Without its byte order mark. */
export function readText(file: string): string {
  const text = withoutBom(readFileSync(file, "utf8"));
  if (text.includes("\0") && /^\uFFFD|^.?\0/s.test(text)) throw new Error("it is not UTF-8 text. Save it as UTF-8");
  return text;
}
