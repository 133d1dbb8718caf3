// What one command line does to files, in order, with each later step seeing what the earlier ones left.
import { basename, isAbsolute, join, resolve, sep } from "node:path";
import { entriesIn, ownStatsOf, statsOf } from "@capsule-hooks/files/internal";
import { resolved } from "@capsule-hooks/paths/internal";
import { homeOf, plainText } from "@capsule-hooks/protocol/internal";
import { isDevice, UNKNOWN } from "@capsule-hooks/shell/internal";
import type { Place } from "../context.ts";
import { type ActionData, type FileText, textOnDisk, writeAction } from "./data.ts";

/** Past this many in a line, the rest of a folder is one action with an unknown path. */
const MAX_LISTED_FILES = 2000;
/** Nobody writes a rule for the files in these, and there may be a million. */
const UNLISTED_FOLDERS = new Set(["node_modules", ".git", ".venv"]);

export const isUnknown = (text: string): boolean => text.includes(UNKNOWN);

/** The parser's own mark would make any call of `fs` throw. */
export const shown = (text: string): string => text.replaceAll(UNKNOWN, "…");

export const shownPath = (path: string): string => shown(resolved(sep, path));

/** The text that a write leaves: `start`, and then what was appended to it. */
interface Draft {
  start(): FileText;
  appended: string[];
}

const UNKNOWN_START = (): FileText => undefined;

export class LineFiles {
  readonly actions: ActionData[] = [];
  readonly newFolders = new Set<string>();
  readonly #commandLine: string;
  readonly #place: Place;
  /** By path, the latest write. It is `null` after a removal. */
  readonly #drafts = new Map<string, Draft | null>();
  /** The files whose text the line spells out. */
  readonly #spelledOut = new Set<string>();
  readonly #lastWrites = new Map<string, ActionData>();
  readonly #reads = new Set<string>();
  #listed = 0;

  constructor(commandLine: string, place: Place) {
    this.#commandLine = commandLine;
    this.#place = place;
  }

  /** A path that starts with unknown text may lie anywhere, so it is not put under the folder. */
  locate(cwd: string, path: string): string {
    if (path.startsWith("~/")) return join(homeOf(this.#place.env), path.slice(2));
    return isAbsolute(path) || path.startsWith(UNKNOWN) ? resolve(sep, path) : resolve(sep, cwd, path);
  }

  isFolder(path: string): boolean {
    return this.newFolders.has(path) || statsOf(path)?.isDirectory() === true;
  }

  read(path: string, purpose: ActionData<"read">["purpose"], filter: string[] = []): void {
    const key = [purpose, path, ...filter].join("\n");
    if (isDevice(path) || this.#reads.has(key)) return;
    this.#reads.add(key);
    const unknown = isUnknown(path) ? (["path"] as const) : [];
    const commandLine = this.#commandLine;
    this.actions.push({ kind: "read", path: shown(path), commandLine, purpose, filter, unknown: [...unknown] });
  }

  write(given: string, { text, appends, isPartial }: { text?: string; appends?: boolean; isPartial?: boolean }): void {
    if (isDevice(given)) return;
    // As after `tar -x -C folder` or `git checkout .`, some files in the folder change.
    const path = text === undefined && this.isFolder(given) ? join(given, UNKNOWN) : given;
    const earlier = isUnknown(path) ? undefined : this.#drafts.get(path);
    // A file that is built up line by line is one write.
    if (earlier && appends && text !== undefined) {
      if (text && earlier.start !== UNKNOWN_START) this.#spelledOut.add(shown(path));
      return void earlier.appended.push(text);
    }
    const onDisk = (): FileText => {
      const there = isUnknown(path) ? undefined : textOnDisk(path);
      return there === null ? "" : there;
    };
    const start = text === undefined ? UNKNOWN_START : appends && earlier !== null ? onDisk : () => "";
    const draft: Draft = { start, appended: text === undefined ? [] : [text] };
    const content = (): FileText => {
      const begun = draft.start();
      return typeof begun === "string" ? plainText(begun + draft.appended.join("")) : undefined;
    };
    this.#add(path, { partial: appends || isPartial, content });
    this.#drafts.set(path, draft);
    // `touch` spells nothing out. An edit in place, as by a formatter, leaves the text much as it was judged.
    if (text) this.#spelledOut.add(shown(path));
    else if (!isPartial && !(appends && text === "")) this.#spelledOut.delete(shown(path));
  }

  remove(path: string, withContents = false): void {
    for (const each of [path, ...(withContents ? this.#filesUnder(path) : [])]) {
      this.#add(each, { removed: true, content: () => null });
      this.#drafts.set(each, null);
    }
  }

  transfer(how: "copy" | "move" | "link", source: string, target: string): void {
    const inside = how === "link" ? [] : this.#filesUnder(source);
    if (how === "copy") this.read(source, "use");
    if (how === "move") for (const path of [source, ...inside]) this.remove(path);
    for (const path of [source, ...inside]) this.write(target + path.slice(source.length), {});
  }

  /**
   * The actions that the disk bears out after the call, with the last write of each file.
   * `isSure` believes them all, and a file counts as written only if it changed after the time `since`.
   */
  asHappened({ isSure, since }: { isSure: boolean; since: number }): ActionData[] {
    const withTrueReads = this.actions.filter(
      (each) => each.kind !== "read" || isSure || each.path.includes("…") || ownStatsOf(each.path),
    );
    if (this.#lastWrites.size === 0) return withTrueReads;
    return withTrueReads.flatMap((action): ActionData[] => {
      if (action.kind !== "write") return [action];
      const { path } = action;
      const stats = ownStatsOf(path);
      const isVague = !stats && path.includes("…");
      const { removed, partial } = action;
      // A glob that matches nothing any more stands for files that are not known.
      const happened = removed ? !stats && !path.includes("*") : isSure || isVague || (stats && stats.ctimeMs >= since);
      if (!happened || this.#lastWrites.get(path) !== action) return [];
      const content = (): FileText =>
        (this.#place.replaying ? null : textOnDisk(path)) ?? (partial ? undefined : action.content);
      const known = { path, commandLine: this.#commandLine, removed, partial, foreseen: this.#spelledOut.has(path) };
      return [writeAction({ ...known, content, previous: () => undefined, unknown: isVague ? ["path"] : [] })];
    });
  }

  #add(path: string, parts: { removed?: boolean; partial?: boolean; content(): FileText }): void {
    const action = writeAction({
      ...parts,
      path: shown(path),
      commandLine: this.#commandLine,
      previous: isUnknown(path) ? () => undefined : undefined,
      unknown: isUnknown(path) ? ["path"] : [],
    });
    this.actions.push(action);
    this.#lastWrites.set(action.path, action);
  }

  /** Nearest first. */
  #filesUnder(top: string): string[] {
    const files: string[] = [];
    const folders = ownStatsOf(top)?.isDirectory() ? [top] : [];
    for (const folder of folders) {
      const entries =
        this.#listed >= MAX_LISTED_FILES || UNLISTED_FOLDERS.has(basename(folder)) ? undefined : entriesIn(folder);
      const taken = entries?.slice(0, MAX_LISTED_FILES - this.#listed) ?? [];
      this.#listed += taken.length;
      for (const entry of taken) (entry.isDirectory() ? folders : files).push(join(folder, entry.name));
      if (taken.length !== entries?.length) files.push(join(folder, UNKNOWN));
    }
    return files;
  }
}
