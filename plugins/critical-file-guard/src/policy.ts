import { basename, dirname, join, sep } from "node:path";
import { statsOf } from "@capsule-hooks/files/internal";
import { isWithin, linkTarget, realPath, under } from "@capsule-hooks/paths/internal";
import type { Context } from "@capsule-hooks/sdk";
import { isSecretFile } from "@capsule-hooks/secrets/files";
import { words } from "@capsule-hooks/shell/internal";
import type { Options } from "./options.ts";

/** Why a file is protected. `readOnly` and `ask` come from the options of those names. */
export type Kind = "secret" | "lockfile" | "git" | "readOnly" | "settings" | "ask";

export interface Protected {
  /** Absolute. */
  path: string;
  kind: Kind;
}

const LOCKFILES =
  words(`package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb deno.lock cargo.lock go.sum
  go.work.sum poetry.lock uv.lock pdm.lock pipfile.lock pylock.toml pixi.lock conda-lock.yml gemfile.lock composer.lock
  mix.lock flake.lock pubspec.lock podfile.lock package.resolved packages.lock.json paket.lock gradle.lockfile
  renv.lock chart.lock .terraform.lock.hcl`);

/** Folders that are protected by their name, whatever is in them. */
const FOLDER_KINDS = new Map<string, [sample: string, kind: Kind]>([
  [".claude", ["settings.json", "settings"]],
  [".codex", ["hooks.json", "settings"]],
  [".gemini", ["settings.json", "settings"]],
  [".ssh", ["id_rsa", "secret"]],
  [".aws", ["credentials", "secret"]],
]);

/** By the folder of each coding agent, the files there that hold its hooks, its permissions or what the user approved. */
export const AGENT_SETTINGS: ReadonlyMap<string, RegExp> = new Map([
  [".claude", /^settings.*\.json$/],
  [".codex", /^(?:hooks\.json|config\.toml)$/],
  [".gemini", /^(?:settings|trustedfolders)\.json$/],
]);

const EXAMPLE = /(?:^|[._-])(?:example|sample|template|tmpl|tpl|dist|defaults?)(?:$|[._-])/i;

export const isExample = (path: string): boolean => EXAMPLE.test(basename(path)) && !isSecretFile(path);

type MatchesGlobs = (path: string, globs: readonly string[]) => boolean;

/** Says which files are protected. It lasts for one call. */
export class Policy {
  readonly options: Options;
  readonly home: string | undefined;
  readonly #givenRoot: string;
  #root: string | undefined;
  readonly #realFolders = new Map<string, string>();
  readonly #matchesGlobs: MatchesGlobs | undefined;

  static async load(options: Options, ctx: Context): Promise<Policy> {
    const hasGlobs = [options.secret, options.readOnly, options.ask, options.exempt].some(({ length }) => length > 0);
    return new Policy(options, ctx, hasGlobs ? (await import("@capsule-hooks/source/globs")).matchesGlobs : undefined);
  }

  private constructor(options: Options, ctx: Context, matchesGlobs: MatchesGlobs | undefined) {
    this.options = options;
    this.home = ctx.env.HOME ?? ctx.env.USERPROFILE;
    this.#givenRoot = ctx.projectRoot;
    this.#matchesGlobs = matchesGlobs;
  }

  /** The project's folder, with links resolved. */
  get root(): string {
    this.#root ??= realPath(this.#givenRoot);
    return this.#root;
  }

  /** A path as messages and globs spell it: from the project, from `~`, or else in full. */
  display(path: string): string {
    const root = isWithin(this.#givenRoot, path) ? this.#givenRoot : this.root;
    let shown = path;
    if (isWithin(root, path)) shown = path.slice(root.length + (root.endsWith(sep) ? 0 : 1)) || ".";
    else if (this.home && isWithin(this.home, path)) shown = `~${path.slice(this.home.length)}`;
    return sep === "/" ? shown : shown.replaceAll(sep, "/");
  }

  /** Goes by the name alone. */
  kindOf(path: string): Kind | undefined {
    const shown = this.display(path);
    const kind = this.#strictestKind(shown.toLowerCase(), (globs) => this.#matches(shown, globs));
    return kind && this.isExempt(path) ? undefined : kind;
  }

  isExempt(path: string): boolean {
    const { exempt } = this.options;
    return exempt.length > 0 && this.#matches(this.display(path), exempt);
  }

  #matches(shown: string, globs: string[]): boolean {
    return globs.length > 0 && this.#matchesGlobs?.(shown.replace(/^\//, ""), globs) === true;
  }

  #strictestKind(name: string, matches: (globs: string[]) => boolean): Kind | undefined {
    const parts = name.split("/");
    const last = parts.pop() ?? "";
    // Installed packages ship test keys and lockfiles that are nobody's to lose.
    const own = !parts.includes("node_modules") && !parts.includes("site-packages");
    if (matches(this.options.secret)) return "secret";
    // Naming a file under `readOnly` or `ask` must not open it to reading.
    if (own && isSecretFile(name)) return "secret";
    if (matches(this.options.readOnly)) return "readOnly";
    if (matches(this.options.ask)) return "ask";
    if (!own) return undefined;
    if (last === ".git" || parts.includes(".git")) return "git";
    if (LOCKFILES.has(last)) return "lockfile";
    const isSettings =
      last === ".mcp.json" ||
      AGENT_SETTINGS.get(parts.at(-1) ?? "")?.test(last) ||
      (last.startsWith("capsule.config.") && last.split(".").length === 3);
    return isSettings ? "settings" : undefined;
  }

  /** The protected file that a path names or links to. Deleting a link leaves its target alone, so it is not followed. */
  find(path: string, followLink = true): Protected | undefined {
    const parent = dirname(path);
    const folder = this.#realFolders.get(parent) ?? realPath(parent);
    this.#realFolders.set(parent, folder);
    const real = followLink && linkTarget(path) !== undefined ? realPath(path) : under(folder, basename(path));
    const found = [...new Set([real, path])].flatMap((name) => {
      const kind = this.kindOf(name);
      return kind ? [{ path: name, kind }] : [];
    });
    const file = found.find(({ kind }) => kind === "secret") ?? found[0];
    // A Python environment is often a folder called `.env`.
    const isFolder = file?.kind === "secret" && isSecretFile(file.path) && statsOf(real)?.isDirectory();
    return isFolder ? undefined : file;
  }

  /** A folder such as `.ssh`, which is protected whatever is in it. */
  folderKind(path: string): Protected | undefined {
    const [sample = "", kind] = FOLDER_KINDS.get(basename(path)) ?? [];
    return kind && this.kindOf(join(path, sample)) ? { path, kind } : undefined;
  }

  /** Whether all that a search's file filter, such as `*.pem` or `.env*`, asks for is secret. Expand its braces first. */
  selectsOnlySecrets(globs: readonly string[]): boolean {
    const wanted = globs.filter((glob) => !glob.startsWith("!"));
    const sample = (glob: string): string =>
      join(
        this.root,
        basename(glob)
          .replace(/\.?\*+$/, "")
          .replace(/^\*+/, ""),
      );
    return wanted.length > 0 && wanted.every((glob) => this.kindOf(sample(glob)) === "secret");
  }
}

/** Adding a line to it only hides a file from `git status`. */
export const isGitExcludeFile = ({ kind, path }: Protected): boolean =>
  kind === "git" && path.endsWith(join(".git", "info", "exclude"));

/** The names that a file of settings gives values to. */
export const settingNamesIn = (text: string): string[] =>
  Array.from(text.matchAll(/^[ \t]*(?:export )?"?([\w.-]+)"?[ \t]*[=:]/gm), ([, name = ""]) => name);
