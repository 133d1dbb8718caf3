// Everything that a command line runs: its own programs, and those that they start here or on another machine.
import { basename, join, resolve } from "node:path";
import { namesIn, readJson, readSmallFile, statsOf } from "@capsule-hooks/files/internal";
import type { Context, ShellAction, WriteAction } from "@capsule-hooks/sdk";
import {
  accessesOf,
  type Command,
  type Disk,
  INTERPRETER,
  parseLine,
  type Relayed,
  relayedBy,
  SHELLS,
  splitArguments,
  splitShellArguments,
  UNKNOWN,
} from "@capsule-hooks/shell/internal";
import { shellQuote } from "@capsule-hooks/text/internal";
import { expandAlias } from "./git/aliases.ts";
import { recipesOf } from "./makefile.ts";

export interface Step {
  command: Command;
  where: Relayed["where"];
  /** The commands that start it, outermost first. */
  via: Command[];
}

const MAX_DEPTH = 4;
const MAX_SCRIPT_BYTES = 64 * 1024;

/** Only a script with such a name is read. `npm test` may well drop its own database. */
const SUSPECT_SCRIPT = /clean|clear|reset|drop|nuke|wipe|destroy|purge|prune|down\b|delete|remove|fresh/i;

const MAKE = /^g?make$/;

/** The shell sets these itself. */
const OF_THE_SHELL = /^(?:BASH\w*|RANDOM|SECONDS|E?UID|PPID|HOSTNAME|OLDPWD|PWD|LINENO|REPLY|OPTARG|_)$/;

const MAY_SET_OR_CHECK_ANY = /\b(?:source|eval|let|getopts)\b|\bset -[a-z]*u|(?:^|[;&|(] *)\. |export +"?[$`]|\(\(/m;
/** The line stops, or takes another way, if such a variable is empty. */
const CHECKED = /(?:\[|test|!) -[nzde] "?\$\{?(\w+)|\$\{(\w+):?\?/g;
const IN_PATH = /\/"?\$\{?(\w+)|\$\{?(\w+)\}?"?\//g;
const SET = /\b(\w+)=|\b(?:for|read(?: -r)?) (\w+)/g;

export class Line {
  /** The variables that it uses in paths, and that nothing sets. */
  readonly unset: string[] = [];
  readonly shell: ShellAction;
  readonly #env: Context["env"];
  #writes: Map<string, WriteAction> | undefined;

  constructor(shell: ShellAction, ctx: Context) {
    this.shell = shell;
    this.#env = { CLAUDE_PROJECT_DIR: ctx.projectRoot, ...ctx.env };
  }

  /** `output` says what a command would print, for lines such as `find … | xargs rm`. */
  async steps(output: Disk["output"]): Promise<Step[]> {
    const disk: Disk = {
      list: namesIn,
      surelyExists: (path) => this.#isThereAlready(path),
      output: (command) => (command.program === "mktemp" ? join("/tmp", UNKNOWN) : output(command)),
    };
    const steps: Step[] = [];
    const add = async (source: string, cwd: string, from: Omit<Step, "command">): Promise<void> => {
      const known = from.where === "here" ? { disk, env: this.#variablesOf(source, from.via) } : {};
      const { commands } = await parseLine(source, { cwd, ...known });
      for (const command of commands) {
        steps.push({ ...from, command });
        if (from.via.length >= MAX_DEPTH) continue;
        const via = [...from.via, command];
        const relayed = relayedBy(command, (each) => this.inputOf(each));
        if (relayed) {
          const where = relayed.where === "here" ? from.where : relayed.where;
          await add(relayed.line, where === "here" ? command.cwd : "~", { where, via });
        }
        for (const script of from.where === "here" ? this.#scriptsOf(command) : [])
          await add(script, command.cwd, { where: "here", via });
      }
    };
    await add(this.shell.bashLine, this.shell.cwd, { where: "here", via: [] });
    return steps;
  }

  /** A file's text, as the line itself writes it or else as it is now. */
  textOf(cwd: string, file: string): string | undefined {
    return this.writtenTo(resolve(cwd, file)) ?? readSmallFile(resolve(cwd, file));
  }

  writtenTo(path: string): string | undefined {
    this.#writes ??= new Map(
      this.shell.sameCall.flatMap((each) => (each.kind === "write" && !each.removed ? [[each.path, each]] : [])),
    );
    return this.#writes.get(path)?.content;
  }

  /** From a heredoc, an `echo`, `< file` or `cat file |`. */
  inputOf({ input, redirects, pipedFrom, cwd }: Command): string | undefined {
    const redirected = redirects.findLast(({ mode }) => mode === "read");
    if (redirected) return input ?? this.textOf(redirected.cwd, redirected.path);
    if (input !== undefined || pipedFrom?.program !== "cat") return input;
    return pipedFrom.args.map((file) => this.textOf(cwd, file) ?? "").join("\n");
  }

  /**
   * As in `[ -f .env ] || cp .env.example .env`. For a file that the line does not write, both branches are judged,
   * since a program that ran before the test may have removed it.
   */
  #isThereAlready(path: string): boolean {
    const writes = this.shell.sameCall.filter((each) => each.kind === "write" && each.path === path);
    const stats = writes.length > 0 ? statsOf(path) : undefined;
    return stats?.isFile() === true && stats.size > 0 && !writes.some((each) => each.kind === "write" && each.removed);
  }

  /** Each call has a new shell, so a variable that nothing sets is empty. A value that is no path may be a secret. */
  #variablesOf(source: string, via: readonly Command[]): Context["env"] {
    if (!source.includes("$")) return { HOME: this.#env.HOME };
    const namesBy = (pattern: RegExp): Set<string> =>
      new Set(Array.from(source.matchAll(pattern), ([, first, second]) => first ?? second ?? ""));
    // A script also has the variables of the line, or of the Makefile, that starts it.
    const outer = via.length > 0 ? this.shell.bashLine : "";
    const isSure = !MAY_SET_OR_CHECK_ANY.test(`${outer}\n${source}`) && !via.some(({ program }) => MAKE.test(program));
    const [checked, inPaths, set] = [namesBy(CHECKED), namesBy(IN_PATH), namesBy(SET)];
    const variables: Record<string, string> = {};
    for (const name of ["HOME", ...namesBy(/\$\{?([A-Za-z_]\w*)/g)].filter((name) => !OF_THE_SHELL.test(name))) {
      const value = Object.hasOwn(this.#env, name) ? this.#env[name] : undefined;
      if (value) variables[name] = name === "USER" || /^\/[^\n+=]*$/.test(value) ? value : UNKNOWN;
      else if (isSure && !checked.has(name) && !outer.includes(`${name}=`)) variables[name] = "";
      if (variables[name] === "" && inPaths.has(name) && !set.has(name)) this.unset.push(name);
    }
    return variables;
  }

  /** The command lines in inline code, a git alias, a package's script, a Makefile's recipe or a shell script. */
  #scriptsOf(command: Command): string[] {
    const { program, path, args, cwd } = command;
    if (program === "git") return [expandAlias(command, this.#env) ?? []].flat();
    if (MAKE.test(program)) return recipesOf(command, (target) => SUSPECT_SCRIPT.test(target));
    if (/^(?:npm|pnpm|yarn|bun)$/.test(program)) {
      const [first = "", second = ""] = splitArguments(args).operands;
      const name = /^run(?:-script)?$/.test(first) ? second : first;
      if (!SUSPECT_SCRIPT.test(name)) return [];
      const script = readJson<{ scripts?: Record<string, unknown> }>(join(cwd, "package.json"))?.scripts?.[name];
      return typeof script === "string" ? [script] : [];
    }
    if (INTERPRETER.test(program)) return accessesOf(command).flatMap((each) => (each.does === "run" ? each.line : []));
    const { operands, has } = splitShellArguments(args);
    const isShell = (SHELLS.has(program) || program === "source" || program === ".") && !has("-n");
    const argv = isShell ? operands : [path ?? "", ...args];
    const [file] = argv;
    if (!file) return [];
    const onDisk = SUSPECT_SCRIPT.test(basename(file))
      ? readSmallFile(resolve(cwd, file), MAX_SCRIPT_BYTES)
      : undefined;
    const text = this.writtenTo(resolve(cwd, file)) ?? onDisk;
    if (text === undefined || !(isShell || file.endsWith(".sh") || /^#!.*sh\b/.test(text))) return [];
    return [["sh", "-c", text.replaceAll("\r\n", "\n"), ...argv].map(shellQuote).join(" ")];
  }
}
