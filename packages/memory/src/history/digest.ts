// What is kept of an exchange: its text, redacted and in passages, and the files that it touched.
import { join } from "node:path";
import { statsOf } from "@capsule-hooks/files/internal";
import { isWithin, pathInProject } from "@capsule-hooks/paths/internal";
import { redact } from "@capsule-hooks/secrets/redact";
import type { Exchange, ExchangeSource, Step } from "@capsule-hooks/transcript/internal";
import type { NoteFile } from "../notes/note.ts";
import { cleanLines } from "../text.ts";
import { errorTextOf } from "./errors.ts";
import { withoutOwnCommands } from "./own-commands.ts";
import { type Passage, passagesOf, type StoredExchange, type Touch, type TouchedFile } from "./passage.ts";

const MAX_MESSAGE_LENGTH = 32_000;
const MAX_COMMAND_LENGTH = 500;
const MAX_PARSED_LENGTH = 50_000;
const MAX_FILES = 60;
/** Between a file's last change and the record that follows it, as when a formatter runs in a hook. */
const SLACK_MS = 5000;

const FILE_NAME = /(?<![\w./@-])@?((?:[\w.-]{1,80}\/){0,12}[\w.-]{0,80}\.[A-Za-z]\w{0,9})/g;
const ROLE_ORDER = { changed: 0, named: 1, read: 2 };

const mayNameFile = (line: string): boolean => line.length <= MAX_PARSED_LENGTH && /[./>]/.test(line);

/** A transcript that cannot be read is left for a later run. */
export function* exchangesFrom(source: ExchangeSource, offset: number): Generator<Exchange> {
  try {
    yield* source.read(offset);
  } catch (error) {
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
  }
}

/** Remembers a file as it is now. */
export type Snapshot = (root: string, path: string) => NoteFile;

/** It looks at each of the project's files once, so make a new one for each run. */
export class Digester {
  readonly #projectRoot: string;
  readonly #snapshot: Snapshot;
  readonly #changedAt = new Map<string, number | undefined>();
  readonly #snapshots = new Map<string, NoteFile>();

  constructor(projectRoot: string, snapshot: Snapshot) {
    this.#snapshot = snapshot;
    this.#projectRoot = projectRoot;
  }

  /** `root` is where the project was for this session. */
  async digest(steps: readonly Step[], root: string): Promise<StoredExchange> {
    const touches: Touch[] = [];
    for (const step of steps) {
      if ("path" in step) touches.push({ path: step.path, role: step.kind === "write" ? "changed" : "read" });
      else if (step.kind === "command" && mayNameFile(step.text)) {
        const { touchesOfCommand } = await import("./command-touches.ts");
        touches.push(...(await touchesOfCommand(step.text, step.cwd)).slice(0, MAX_FILES));
      }
    }
    const passages = passagesOfSteps(steps);
    const named = passages.flatMap((passage) => this.#namedIn(passage));
    const inProject = touches.flatMap(({ path, role }) => {
      const inside = isWithin(root, path) ? pathInProject(root, path) : undefined;
      return inside && !inside.startsWith(".claude/ch/") ? [{ path: inside, role }] : [];
    });
    const roles = new Map<string, TouchedFile["role"]>();
    for (const { path, role } of [...inProject, ...named].sort((a, b) => ROLE_ORDER[a.role] - ROLE_ORDER[b.role]))
      if (!roles.has(path) && roles.size < MAX_FILES && redact(path) === path) roles.set(path, role);
    const endedAt = (steps.at(-1)?.at ?? 0) + SLACK_MS;
    return { passages, files: [...roles].flatMap(([path, role]) => this.#asLeft({ path, role }, root, endedAt)) };
  }

  #namedIn({ kind, text }: Passage): Touch[] {
    if ((kind !== "prompt" && kind !== "answer") || !/\.[A-Za-z]/.test(text)) return [];
    return Array.from(text.matchAll(FILE_NAME), ([, name = ""]) => name.replace(/^\.\//, ""))
      .filter((path) => !path.includes("..") && this.#fileChangedAt(join(this.#projectRoot, path)) !== undefined)
      .map((path) => ({ path, role: "named" }));
  }

  /** The file's content is known to be what the exchange left only if it has not been written since. */
  #asLeft({ path, role }: Touch, sessionRoot: string, endedAt: number): TouchedFile[] {
    const root = this.#fileChangedAt(join(sessionRoot, path)) === undefined ? this.#projectRoot : sessionRoot;
    const file = join(root, path);
    const changedAt = this.#fileChangedAt(file);
    if (changedAt === undefined && statsOf(file)) return [];
    if (changedAt === undefined || changedAt > endedAt) return [{ path, role, hash: "" }];
    const known = this.#snapshots.get(file) ?? this.#snapshot(root, path);
    this.#snapshots.set(file, known);
    return [{ ...known, role }];
  }

  #fileChangedAt(file: string): number | undefined {
    if (!this.#changedAt.has(file)) {
      const stats = statsOf(file);
      this.#changedAt.set(file, stats?.isFile() ? stats.mtimeMs : undefined);
    }
    return this.#changedAt.get(file);
  }
}

function passagesOfSteps(steps: readonly Step[]): Passage[] {
  let wasLeftOut = false;
  return steps.flatMap((step) => {
    if (!("text" in step)) return [];
    const { kind, text, at } = step;
    if (kind === "error") return wasLeftOut ? [] : passagesOf(kind, errorTextOf(text) || "It failed.", at);
    if (kind !== "command") return passagesOf(kind, cleanLines(text, MAX_MESSAGE_LENGTH), at);
    const line = cleanLines(withoutOwnCommands(text.slice(0, MAX_PARSED_LENGTH)), MAX_COMMAND_LENGTH);
    wasLeftOut = line === "";
    return passagesOf(kind, line, at);
  });
}
