import { spawnSync } from "node:child_process";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

const bins = [root, join(root, "scripts")].map((folder) => join(folder, "node_modules", ".bin"));

// npm hands its own flags to a script. Those that say where it installs must not steer the installs made here.
const PLACEMENT = /^npm_config_(global|location|prefix|local_prefix|omit|include|only|production|dry_run|json)$/i;

const env = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !PLACEMENT.test(name))),
  PATH: [...bins, process.env.PATH].join(delimiter),
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
};

function spawn([program, ...args], stdout) {
  // On Windows, the programs that npm installs are batch files.
  const shell = process.platform === "win32";
  const result = spawnSync(program, args, { cwd: root, env, stdio: ["inherit", stdout, "inherit"], shell });
  if (result.error)
    console.error(`Could not start ${program} (${result.error.code}). Delete node_modules and try again.`);
  if (result.status === 0) return;
  process.stderr.write(result.stdout ?? "");
  process.exit(result.status ?? 1);
}

/** Runs a program in the root, and ends this process if it fails. */
export const run = (...command) => spawn(command, "inherit");

/** The same, but shows the program's output only if it fails. */
export const runQuietly = (...command) => spawn(command, "pipe");
