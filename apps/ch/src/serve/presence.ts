import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ensureDirectory } from "@capsule-hooks/store";

const FOLDER = "serve";

/** Leaves a file, named by the client's process id, that holds this server's. Returns what removes it. */
export function announce(stateDir: string): () => void {
  const file = join(stateDir, FOLDER, String(process.ppid));
  const attempt = (work: () => void): void => {
    try {
      work();
    } catch {
      // On a disk that cannot be written, nobody looks for it.
    }
  };
  attempt(() => {
    for (const name of readdirSync(ensureDirectory(stateDir, FOLDER)))
      if (!isAlive(Number(name))) rmSync(join(stateDir, FOLDER, name), { force: true });
    writeFileSync(file, String(process.pid));
  });
  return () => attempt(() => rmSync(file));
}

/** The client starts the server beside the first prompt, so it may not be there yet. */
const START_WAIT_MS = 3000;

/** Whether the client that started this hook has no server running. Where that cannot be known, it has one. */
export async function isServerAbsent(stateDir: string, clientPid: string | undefined): Promise<boolean> {
  // On Windows a shell stands between the client and the server.
  if (!clientPid || process.platform === "win32") return false;
  for (const end = Date.now() + START_WAIT_MS; Date.now() < end; await new Promise((wake) => setTimeout(wake, 25))) {
    try {
      const file = join(ensureDirectory(stateDir, FOLDER), clientPid);
      if (existsSync(file) && isAlive(Number(readFileSync(file, "utf8")))) return false;
      // This throws on a full or read-only disk, where a running server could leave no word either.
      writeFileSync(`${file}.trial`, clientPid);
      rmSync(`${file}.trial`);
    } catch {
      return false;
    }
  }
  return true;
}

function isAlive(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}
