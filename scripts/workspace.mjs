// Runs the root's npm scripts on a machine that has only Node, npm and git: it brings pnpm, installs and builds.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("..", import.meta.url));
const { packageManager } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const env = {
  ...process.env,
  PATH: [join(root, "node_modules", ".bin"), process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
};

function run(program, ...args) {
  // On Windows, the programs that npm installs are batch files.
  const shell = process.platform === "win32";
  const { status, error } = spawnSync(program, args, { cwd: root, env, stdio: "inherit", shell });
  if (error) console.error(`Could not start ${program} (${error.code}). Delete node_modules and try again.`);
  if (status !== 0) process.exit(status ?? 1);
}

function install(...selection) {
  // No dependency needs an install script, and the root's own `prepare` would start this file again.
  const flags = ["--frozen-lockfile", "--ignore-scripts", "--config.confirmModulesPurge=false", "--loglevel=error"];
  const hasPnpm = existsSync(join(root, "node_modules", "pnpm"));
  const pnpm = hasPnpm ? ["pnpm"] : ["npm", "exec", "--yes", `--package=${packageManager}`, "--", "pnpm"];
  run(...pnpm, "install", ...flags, ...selection);
}

function build() {
  install();
  run("turbo", "run", "build");
}

const tasks = {
  build,
  start(...args) {
    build();
    run("jiti", "test/demo/main.ts", ...args);
  },
  test(...args) {
    build();
    run("vitest", "run", ...args);
  },
  check() {
    install();
    run("biome", "ci", "--error-on-warnings", ".");
    run("tsc");
    run("depcruise", "packages", "plugins", "apps");
  },
  bench(...args) {
    build();
    run("jiti", "bench/src/main.ts", ...args);
  },
};

const [task, ...args] = process.argv.slice(2);
tasks[task](...args);
