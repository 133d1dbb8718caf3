import { isUtf8 } from "node:buffer";
import { existsSync, readdirSync, readFileSync, rmdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { UserError } from "@capsule-hooks/sdk";
import { replaceFile } from "./replace-file.ts";

const STATE_FOLDER = ".claude/ch";

export interface FileChange {
  /** From the project's root. */
  file: string;
  action: "create" | "update" | "remove";
}

/** Changes to a project's files, all worked out before any is made. */
export class FileChanges {
  readonly #root: string;
  readonly #planned = new Map<string, string | undefined>();
  readonly #interim = new Map<string, string>();

  constructor(projectRoot: string) {
    this.#root = projectRoot;
  }

  read(file: string): string | undefined {
    const text = this.#planned.has(file) ? this.#planned.get(file) : this.#onDisk(file);
    if (text?.includes("\0")) throw notUtf8(file);
    return text;
  }

  namesIn(folder: string): string[] {
    const path = join(this.#root, folder);
    return existsSync(path)
      ? readdirSync(path, { withFileTypes: true })
          .filter((e) => e.isFile())
          .map((e) => e.name)
      : [];
  }

  /** No text removes the file. */
  write(file: string, text: string | undefined): void {
    const path = join(this.#root, file);
    // Writing back what was read would garble a file of the user's.
    const isEdit = text !== undefined && !file.startsWith(`${STATE_FOLDER}/`);
    if (isEdit && existsSync(path) && !isUtf8(readFileSync(path))) throw notUtf8(file);
    this.#planned.set(file, text);
  }

  /** What a file that is to change holds from before the first change until its own. */
  writeMeanwhile(file: string, text: string): void {
    this.#interim.set(file, text);
  }

  list(): FileChange[] {
    return [...this.#planned].flatMap(([file, text]): FileChange[] => {
      const present = this.#onDisk(file);
      if (present === text) return [];
      return [{ file, action: text === undefined ? "remove" : present === undefined ? "create" : "update" }];
    });
  }

  /** In the order in which they were planned. Each file is replaced whole, keeping its mode and any link to it. */
  apply(): void {
    const files = this.list().map(({ file }) => file);
    const interim = [...this.#interim].filter(([file]) => files.includes(file));
    for (const [file, text] of [...interim, ...files.map((file) => [file, this.#planned.get(file)] as const)]) {
      const path = join(this.#root, file);
      if (text === undefined) {
        rmSync(path, { force: true });
        this.removeEmptyFolders(dirname(file));
      } else replaceFile(path, text, join(this.#root, STATE_FOLDER));
    }
  }

  /** Removes the folder and then its parents, for as long as they are empty. */
  removeEmptyFolders(folder: string): void {
    for (let current = folder; current !== "."; current = dirname(current)) {
      try {
        rmdirSync(join(this.#root, current));
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "ENOENT") return;
      }
    }
  }

  #onDisk(file: string): string | undefined {
    const path = join(this.#root, file);
    return existsSync(path) ? readFileSync(path, "utf8") : undefined;
  }
}

const notUtf8 = (file: string): UserError =>
  new UserError(`${file} is not UTF-8 text. Save it as UTF-8, and run this again.`);
