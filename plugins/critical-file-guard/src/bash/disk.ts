import { join, resolve } from "node:path";
import { namesIn, readSmallFile, statsOf } from "@capsule-hooks/files/internal";
import type { Context } from "@capsule-hooks/sdk";
import { type Command, type Disk, parseCommandLine, splitArguments, UNKNOWN, wildcard } from "@capsule-hooks/shell";
import { fdAsFind, gitCall, searchOf, type WalkOptions } from "@capsule-hooks/shell/internal";
import { type Policy, settingNamesIn } from "../policy.ts";
import { matchingFiles } from "../search/matching-files.ts";
import { protectedMatches } from "./find.ts";
import { askGit } from "./git.ts";

const MAX_WALKS = 20;
const MAX_LIST_LENGTH = 10_000;

/** The files as they are now, as the shell parser asks about them. It lasts for one call. */
export class ProjectDisk implements Disk {
  /** The protected files that a `find` or a like listing came upon without asking for them by name. */
  readonly foundByChance = new Set<string>();
  readonly #listings = new Map<string, string[]>();
  readonly #policy: Policy;
  readonly #env: Context["env"];
  readonly #readPowerShell: WalkOptions["readPowerShell"];
  #walks = 0;

  constructor(policy: Policy, env: Context["env"], readPowerShell: WalkOptions["readPowerShell"]) {
    this.#policy = policy;
    this.#readPowerShell = readPowerShell;
    this.#env = env;
  }

  parse(line: string, cwd: string, failing?: number): Command[] {
    const variable = (name: string): string | undefined => this.#variable(name);
    const options: WalkOptions = { cwd, variable, disk: this, readPowerShell: this.#readPowerShell, failing };
    return parseCommandLine(line, options);
  }

  list(directory: string): string[] {
    const names = this.#listings.get(directory) ?? namesIn(directory);
    this.#listings.set(directory, names);
    return names;
  }

  /** A protected file cannot vanish earlier in the line, for that would be refused. */
  surelyExists(path: string): boolean {
    return this.#policy.kindOf(path) !== undefined && statsOf(path)?.isFile() === true;
  }

  variablesIn(path: string): string[] {
    return this.#policy.find(path)?.kind === "secret" ? settingNamesIn(readSmallFile(path) ?? "") : [];
  }

  output(command: Command): string | undefined {
    const { program, args, cwd } = command;
    if (program === "find") return this.find(command);
    if (program === "fd" || program === "fdfind") return this.find({ ...command, args: fdAsFind(args) });
    if (program === "ls") return this.#ls(command);
    if (program === "mktemp") return join(this.#env.TMPDIR ?? "/tmp", "temporary");
    const git = program === "git" ? gitCall(command) : undefined;
    if (git?.subcommand === "rev-parse" && /^--(?:git-dir|absolute-git-dir|git-common-dir)$/.test(git.args.join(" ")))
      return join(this.#policy.root, ".git");
    if (git?.subcommand === "ls-files") return this.#tracked(git.args, resolve(cwd, git.folder));
    if (searchOf(command)) return this.#matching(command);
    if (program !== "cat" || args.length !== 1) return undefined;
    const path = resolve(cwd, args[0] ?? "");
    const list = this.#policy.find(path) ? undefined : readSmallFile(path);
    return list && list.length <= MAX_LIST_LENGTH ? list : undefined;
  }

  /** Lists only what matters here, and one unknown line for the rest. */
  find(command: Command): string {
    const found = this.#walks++ < MAX_WALKS ? protectedMatches(command, this.#policy) : [];
    for (const { path, byChance } of found) if (byChance) this.foundByChance.add(path);
    return `${[...found.map(({ shown }) => shown), UNKNOWN].join("\n")}\n`;
  }

  #variable(name: string): string | undefined {
    // An exit status is neither a path nor a secret, so it need not count as unknown.
    if (name === "?") return "0";
    return this.#env[name] ?? (name === "CLAUDE_PROJECT_DIR" ? this.#policy.root : undefined);
  }

  #tracked(args: string[], cwd: string): string {
    const wanted = ["ls-files", ...args.filter((arg) => arg !== "-z")];
    const names = this.#walks++ < MAX_WALKS ? askGit(wanted, cwd, this.#env).split("\n") : [];
    const found = names.filter((name) => name && this.#policy.kindOf(resolve(cwd, name)));
    const isAimed = splitArguments(args).operands.some((path) => this.#policy.kindOf(resolve(cwd, path)));
    if (!isAimed) for (const name of found) this.foundByChance.add(resolve(cwd, name));
    return `${[...found, UNKNOWN].join("\n")}\n`;
  }

  #matching(command: Command): string {
    const found = this.#walks++ < MAX_WALKS ? matchingFiles(command, this.#policy, this.#env) : [];
    for (const path of found) this.foundByChance.add(path);
    return found.length > 0 ? `${[...found, UNKNOWN].join("\n")}\n` : UNKNOWN;
  }

  #ls({ args, cwd }: Command): string | undefined {
    const { operands, has } = splitArguments(args);
    if (has("-l -R -t")) return undefined;
    const isShown = wildcard(has("-a -A") ? "*" : "[!.]*");
    const names = (operands.length > 0 ? operands : ["."]).flatMap((operand) => {
      const path = resolve(cwd, operand);
      return !has("-d") && statsOf(path)?.isDirectory() ? this.list(path).filter(isShown) : operand;
    });
    return `${names.join("\n")}\n`;
  }
}
