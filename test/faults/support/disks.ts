import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { onTestFinished } from "vitest";

const isRoot = process.getuid?.() === 0;
const NOBODY = "65534";

/** Makes the project, or a folder of it, read-only, and returns the wrapper under which that binds. */
export function makeReadOnly(project, skip, folder = ".") {
  const wrapper = isRoot ? ["setpriv", `--reuid=${NOBODY}`, `--regid=${NOBODY}`, "--clear-groups"] : [];
  if (isRoot) {
    const probe = spawnSync(wrapper[0], [...wrapper.slice(1), process.execPath, "--check", import.meta.filename]);
    if (probe.error || /denied|EACCES|MODULE_NOT_FOUND|setpriv/.test(probe.stderr))
      skip("root ignores permissions, and no other user can run this checkout");
    execFileSync("chown", ["-R", NOBODY, project.folder]);
  }
  execFileSync("chmod", ["-R", "a-w", project.path(folder)]);
  onTestFinished(() => void execFileSync("chmod", ["-R", "u+w", project.root]));
  return wrapper;
}

const MOUNT = `cp -a "$1" "$1.saved" && mount -t tmpfs -o size=4m small "$1" && cp -a "$1.saved/." "$1" && echo && cat`;

/** Moves the project onto a small disk that only commands under `wrapper` see, in a mount namespace of their own. */
export async function useSmallDisk(project, skip) {
  const holder = spawn("unshare", [isRoot ? "-m" : "-rm", "sh", "-c", MOUNT, "sh", project.root]);
  const ended = once(holder, "close").catch(() => {});
  if (!(await Promise.race([once(holder.stdout, "data"), ended.then(() => false)])))
    skip("this machine allows no private tmpfs");
  onTestFinished(() => holder.stdin.end() && ended);
  const asUser = isRoot ? [] : ["--user", "--preserve-credentials"];
  const wrapper = ["nsenter", `--target=${holder.pid}`, ...asUser, "--mount", "env", "-C", project.root];
  const shell = async (script) => (await project.run(wrapper[0], [...wrapper.slice(1), "sh", "-c", script])).stdout;
  return { wrapper, shell, fill: () => shell("cat /dev/zero > .git/ballast"), free: () => shell("rm .git/ballast") };
}
