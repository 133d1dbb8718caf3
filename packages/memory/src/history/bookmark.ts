// How far a transcript has been read, and whether the file at its path is still the one that was read.
import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { orNothing } from "@capsule-hooks/files/internal";
import { quickHash } from "@capsule-hooks/text/internal";

export interface Bookmark {
  offset: number;
  /** Of the first and last bytes before the offset. */
  sample: string | null;
  modifiedAt: number | null;
}

const SAMPLE_BYTES = 256;

export function bookmarkAt(path: string, offset: number): Bookmark {
  const read = (): Bookmark => {
    const file = openSync(path, "r");
    try {
      const length = Math.min(offset, SAMPLE_BYTES);
      const bytes = Buffer.alloc(2 * length);
      readSync(file, bytes, 0, length, 0);
      readSync(file, bytes, length, length, offset - length);
      return { offset, sample: String(quickHash(bytes.toString("latin1"))), modifiedAt: fstatSync(file).mtimeMs };
    } finally {
      closeSync(file);
    }
  };
  return orNothing(read) ?? { offset, sample: null, modifiedAt: null };
}

/** Where to go on reading: at the start, if the file was rewritten or replaced. */
export const resumeAt = (path: string, bookmark: Bookmark | undefined): number =>
  bookmark && bookmark.sample === bookmarkAt(path, bookmark.offset).sample ? bookmark.offset : 0;

export const isReadToEnd = (
  { path, bytes, modifiedAt }: { path: string; bytes: number; modifiedAt: number },
  bookmark: Bookmark | undefined,
): boolean => bookmark?.offset === bytes && (bookmark.modifiedAt === modifiedAt || resumeAt(path, bookmark) === bytes);
