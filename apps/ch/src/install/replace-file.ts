import {
  chmodSync,
  chownSync,
  existsSync,
  mkdirSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { ensureDirectory } from "@capsule-hooks/store";
import writeFileAtomic from "write-file-atomic";

/** Writes a user's file whole. The draft lies in the state folder, so that a kill leaves nothing in `git status`. */
export function replaceFile(path: string, text: string, stateDir: string): void {
  const present = existsSync(path) ? statSync(path) : undefined;
  mkdirSync(dirname(path), { recursive: true });
  const draft = join(ensureDirectory(stateDir, "cache"), `install.${process.pid}.tmp`);
  try {
    writeFileSync(draft, text, { flush: true });
    if (present) {
      if (process.getuid?.() === 0) chownSync(draft, present.uid, present.gid);
      chmodSync(draft, present.mode);
    }
    renameSync(draft, present ? realpathSync(path) : path);
  } catch (error) {
    // A rename cannot cross file systems, as a link to the user's dotfiles may.
    if ((error as NodeJS.ErrnoException).code !== "EXDEV") throw error;
    writeFileAtomic.sync(path, text);
  } finally {
    rmSync(draft, { force: true });
  }
}
