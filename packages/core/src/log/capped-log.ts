import { readdirSync, readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { appendTo, orNothing } from "@capsule-hooks/files/internal";
import { ensureDirectory } from "@capsule-hooks/store";

const VERSION = 1;
/** The log is kept in this many parts, and the oldest is dropped whole. */
const PARTS = 4;

/** Lines of JSON that many processes append to. It is best effort: a full disk must not fail a hook. */
export class CappedLog<Entry extends object> {
  readonly #stateDir: string;
  readonly #folder: string;
  readonly #name: string;
  readonly #partBytes: number;

  constructor(stateDir: string, name: string, maxBytes: number) {
    this.#stateDir = stateDir;
    this.#folder = join(stateDir, "log");
    this.#name = name;
    this.#partBytes = maxBytes / PARTS;
  }

  append(entry: Entry): void {
    const file = join(this.#folder, `${this.#name}.jsonl`);
    try {
      const size = statSync(file, { throwIfNoEntry: false })?.size;
      if (size === undefined) ensureDirectory(this.#stateDir, "log");
      else if (size >= this.#partBytes) this.#rotate(file);
      // The line break comes first, so that a line cut short by a full disk spoils no other.
      appendTo(file, `\n${JSON.stringify({ v: VERSION, ...entry })}`);
    } catch {
      // The call goes unrecorded.
    }
  }

  /** Oldest first. */
  read(): Entry[] {
    const files = [...this.#olderParts(), `${this.#name}.jsonl`];
    return files
      .flatMap((name) => orNothing(() => readFileSync(join(this.#folder, name), "utf8").split("\n")) ?? [])
      .flatMap(parse<Entry>);
  }

  #rotate(file: string): void {
    // Another process may be doing the same, so each part gets a name of its own.
    orNothing(() =>
      renameSync(file, join(this.#folder, `${this.#name}.${Date.now()}-${process.hrtime.bigint()}.jsonl`)),
    );
    for (const name of this.#olderParts().slice(0, 1 - PARTS)) rmSync(join(this.#folder, name), { force: true });
  }

  #olderParts(): string[] {
    const pattern = new RegExp(`^${this.#name}\\.[\\d-]+\\.jsonl$`);
    return (orNothing(() => readdirSync(this.#folder)) ?? []).filter((name) => pattern.test(name)).sort();
  }
}

function parse<Entry>(line: string): Entry[] {
  return (
    orNothing(() => {
      const { v, ...entry } = JSON.parse(line);
      return v === VERSION ? [entry] : [];
    }) ?? []
  );
}
