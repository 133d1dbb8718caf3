// How far a transcript has been read, and whether the file at its path is still the one that was read.
import { orNothing } from "@capsule-hooks/files/internal";
import { quickHash } from "@capsule-hooks/text/internal";
import { type OpenFile, openFile } from "@capsule-hooks/transcript/internal";

export interface Bookmark {
  offset: number;
  /** Of the first and last bytes before the offset. */
  sample: string | null;
  modifiedAt: number | null;
}

const SAMPLE_BYTES = 256;

export function bookmarkAt(path: string, offset: number): Bookmark {
  const file = orNothing(() => openFile(path));
  const sample = file && orNothing(() => sampleOf(file, offset));
  file?.close();
  return file && sample ? { offset, sample, modifiedAt: file.modifiedAt } : { offset, sample: null, modifiedAt: null };
}

function sampleOf(file: OpenFile, offset: number): string {
  const length = Math.min(offset, SAMPLE_BYTES);
  const bytes = Buffer.alloc(2 * length);
  file.read(0, length, bytes);
  file.read(offset - length, length, bytes.subarray(length));
  return String(quickHash(bytes.toString("latin1")));
}

/** Where to go on reading: at the start, if the file was rewritten or replaced. */
export const resumeAt = (path: string, bookmark: Bookmark | undefined): number =>
  bookmark && bookmark.sample === bookmarkAt(path, bookmark.offset).sample ? bookmark.offset : 0;

export const isReadToEnd = (
  { path, bytes, modifiedAt }: { path: string; bytes: number; modifiedAt: number },
  bookmark: Bookmark | undefined,
): boolean => bookmark?.offset === bytes && (bookmark.modifiedAt === modifiedAt || resumeAt(path, bookmark) === bytes);
