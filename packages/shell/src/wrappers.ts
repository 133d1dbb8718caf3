import { type Arguments, splitArguments, words } from "./arguments.ts";

interface Wrapper {
  /** Its options that take a value. */
  valued?: string;
  /** How many operands come before the program, such as the duration of `timeout`. */
  skip?: number;
  /** The options that name the folder to run in. */
  folder?: string;
  /** The options whose value is a command line. */
  script?: string;
  /** The options with which it runs nothing. */
  inert?: string;
  /** Its subcommands, which are not programs. */
  subcommands?: string[];
  /** The words after which the program stands. Without one of them, it runs none. */
  after?: string;
}

const NPX: Wrapper = { valued: "-p --package -c --call -w --workspace", script: "-c --call" };
const PNPM: Wrapper = { valued: "-C --dir -F --filter --package", folder: "-C --dir" };
const DOTENV: Wrapper = {
  valued: "-e -f -v -c -p --file --env-file",
  inert: "-p",
  subcommands: ["get", "list", "set", "unset"],
};
const UV: Wrapper = { valued: "--with --from --python -p --project --directory --env-file --extra --group --package" };
const CONDA: Wrapper = { valued: "-n --name -p --prefix --cwd", folder: "--cwd" };
const MISE: Wrapper = {
  valued: "-C --cd -c --command -E --env",
  folder: "-C --cd",
  script: "-c --command",
  after: "--",
};
const NIX: Wrapper = { after: "-c --command" };

/** A key of two words is a subcommand. */
const WRAPPERS = new Map<string, Wrapper>(
  Object.entries({
    sudo: { valued: "-u -g -h -p -C -D -R -T -U --user --group --chdir", folder: "-D --chdir", inert: "-e -l" },
    doas: { valued: "-u -C" },
    env: { valued: "-u -C -S --unset --chdir --split-string", folder: "-C --chdir", script: "-S --split-string" },
    command: { inert: "-v -V" },
    exec: { valued: "-a" },
    nice: { valued: "-n --adjustment" },
    ionice: { valued: "-c -n" },
    time: { valued: "-f -o --format --output" },
    timeout: { valued: "-s -k --signal --kill-after", skip: 1 },
    gtimeout: { valued: "-s -k --signal --kill-after", skip: 1 },
    stdbuf: { valued: "-i -o -e" },
    flock: { valued: "-w -E --timeout", skip: 1 },
    taskset: { skip: 1 },
    strace: { valued: "-e -o -p -s" },
    caffeinate: { valued: "-t -w" },
    builtin: {},
    busybox: {},
    shx: {},
    script: { valued: "-c --command", script: "-c --command", skip: 1 },
    chronic: {},
    noglob: {},
    nohup: {},
    setsid: {},
    unbuffer: {},
    "cross-env": {},
    "xvfb-run": { valued: "-n -s" },
    dotenv: DOTENV,
    "dotenv run": DOTENV,
    "dotenvx run": DOTENV,
    npx: NPX,
    bunx: NPX,
    pnpx: NPX,
    "npm exec": NPX,
    "npm x": NPX,
    "bun x": NPX,
    corepack: { subcommands: ["enable", "disable", "prepare", "install", "use", "up", "pack", "cache"] },
    "pnpm exec": PNPM,
    "pnpm dlx": PNPM,
    "yarn exec": {},
    "yarn dlx": NPX,
    uvx: UV,
    "uv run": UV,
    "poetry run": {},
    "pipenv run": {},
    "pdm run": {},
    "conda run": CONDA,
    "mamba run": CONDA,
    "micromamba run": CONDA,
    "bundle exec": {},
    "direnv exec": { skip: 1 },
    "mise exec": MISE,
    "mise x": MISE,
    "asdf exec": {},
    "pyenv exec": {},
    "rbenv exec": {},
    "fnm exec": { valued: "--using" },
    "volta run": { valued: "--node --npm --pnpm --yarn --env" },
    "nix develop": NIX,
    "nix shell": NIX,
  }),
);

const MAY_WRAP = new Set(Array.from(WRAPPERS.keys(), (name) => name.split(" ")[0]));

/** Those that take a value. */
const OPTIONS_BEFORE_SUBCOMMAND = new Map([
  ["npm", "-w --workspace --prefix"],
  ["pnpm", PNPM.valued],
  ["mise", MISE.valued],
]);

export interface Wrapped {
  /** The inner program and its arguments. Leading `NAME=value` words are still there. */
  argv: string[];
  folder: string | undefined;
  script: string | undefined;
  /** Such as `dlx` of `pnpm dlx`. */
  subcommand: string | undefined;
}

/** What a wrapper such as `sudo` or `npx` runs, or nothing if this is no wrapper or runs nothing. */
export function unwrap(program: string, args: string[]): Wrapped | undefined {
  if (!MAY_WRAP.has(program)) return undefined;
  const outer = splitArguments(args, OPTIONS_BEFORE_SUBCOMMAND.get(program) ?? WRAPPERS.get(program)?.valued, true);
  const subcommand = WRAPPERS.get(`${program} ${outer.operands[0]}`);
  const wrapper = subcommand ?? WRAPPERS.get(program);
  if (!wrapper || wrapper.subcommands?.includes(outer.operands[0] ?? "")) return undefined;
  const rest = outer.operands.slice(1);
  const end = rest.findIndex((word) => wrapper.after?.split(" ").includes(word));
  const own = subcommand ? splitArguments(end < 0 ? rest : rest.slice(0, end), wrapper.valued, !wrapper.after) : outer;
  const value = (names = ""): string | undefined => own.values(names)[0] ?? outer.values(names)[0];
  const skipped = own.operands[0] === "-" ? 1 : (wrapper.skip ?? 0);
  const argv = wrapper.after ? rest.slice(end < 0 ? rest.length : end + 1) : own.operands.slice(skipped);
  const script = program === "flock" && argv[0] === "-c" ? argv[1] : value(wrapper.script);
  if (own.has(wrapper.inert ?? "") || (script === undefined && argv.every(isAssignment))) return undefined;
  return { argv, folder: value(wrapper.folder), script, subcommand: subcommand && outer.operands[0] };
}

export const isAssignment = (word: string): boolean => /^[A-Za-z_]\w*=/.test(word);

/** What follows it is a command that `find` runs. */
export const startsFindAction = (word: string): boolean => /^-(?:exec|ok)(?:dir)?$/.test(word);

export const SHELLS = words("sh bash zsh dash ksh ash fish");

const SHELL_VALUED = "-o -O --rcfile --init-file --emulate --command";

/** Bash also takes its long options with one dash. */
const LONG_OPTION = /^-(?:login|noediting|noprofile|norc|posix|rcfile|init-file|restricted|verbose)$/;

/** A `+` turns an option off. That matters only for `-n`, with which a shell runs nothing. */
function usualSpelling(arg: string): string {
  if (arg === "-" || LONG_OPTION.test(arg)) return `-${arg}`;
  return /^\+[A-Za-z]+$/.test(arg) ? `-${arg.slice(1).replaceAll("n", "x")}` : arg;
}

/** Reads a shell's arguments. The operands are its script, and then the script's own arguments. */
export function splitShellArguments(args: readonly string[]): Arguments {
  const split = splitArguments(args.map(usualSpelling), SHELL_VALUED, true);
  return { ...split, operands: args.slice(args.length - split.operands.length) };
}
