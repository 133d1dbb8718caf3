import type { Session } from "../sessions.ts";
import { claudeReader } from "./claude/reader.ts";
import type { Format } from "./format.ts";
import { readerFor } from "./format-reader.ts";
import { FORMATS, formatOf } from "./formats.ts";
import type { Homes, Reader } from "./reader.ts";

const OTHERS = new Map<Format | undefined, Reader>(FORMATS.map((format) => [format, readerFor(format)]));

export const READERS: readonly Reader[] = [claudeReader, ...OTHERS.values()];

/** The path alone decides, so the file need not exist. */
export const readerOf = (path: string): Reader => OTHERS.get(formatOf(path)) ?? claudeReader;

/** Every client's sessions that were started in this folder, or else all. The last written comes first. */
export const findAllSessions = (homes: Homes, project?: string): Session[] =>
  READERS.flatMap((reader) => reader.sessions(homes, project)).sort((a, b) => b.modifiedAt - a.modifiedAt);

/** Gives one finder that serves every client, from those that each reader makes. */
export function acrossReaders<Value>(make: (reader: Reader) => (path: string) => Value): (path: string) => Value {
  const finders = new Map<Reader, (path: string) => Value>();
  return (path) => {
    const reader = readerOf(path);
    const find = finders.get(reader) ?? make(reader);
    finders.set(reader, find);
    return find(path);
  };
}
