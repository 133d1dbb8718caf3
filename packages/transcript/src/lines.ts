import { type OpenFile, openFile } from "./open-file.ts";

export interface Line {
  /** Without the line break. */
  bytes: Buffer;
  start: number;
  /** Where the next line starts. */
  end: number;
  /** False for a last line with no line break, which may still be growing. */
  terminated: boolean;
}

const NEWLINE = 0x0a;
/** Many callers want only the first line. */
const FIRST_READ_BYTES = 64 * 1024;
const SPARE_BUFFER_BYTES = 1024 * 1024;
const FULL_READ_BYTES = 256 * 1024;
/** Enough to reach past the ids that every client writes before a message. */
const HEAD_BYTES = 512;

/** A longer line is given as one NUL byte, so that it counts as damaged and memory stays bounded. */
const MAX_LINE_BYTES = 128 * 1024 * 1024;
const TOO_LONG = Buffer.from("\0");

/**
 * The lines from a byte offset on, up to the size that the file had when it was opened.
 * Reading into a `reused` buffer is quicker, but each line's bytes then last only until the next is taken.
 */
export const linesForward = (path: string, offset = 0, reused?: Buffer): Generator<Line> =>
  withFile(path, (file) => scanForward(file, offset, FIRST_READ_BYTES, reused));

/** As `linesForward` with a buffer that all files share. Each line's bytes last only until the next is taken. */
export const transientLines = (path: string, offset: number): Generator<Line> =>
  withFile(path, (file) => transientLinesOf(file, offset, FIRST_READ_BYTES));

/** Absent while it is in use. */
let spareBuffer: Buffer | undefined;

/** For a caller that will take every line, unless it asks for a smaller first read. */
export function* transientLinesOf(file: OpenFile, offset: number, firstRead = SPARE_BUFFER_BYTES): Generator<Line> {
  const buffer = spareBuffer ?? Buffer.allocUnsafe(SPARE_BUFFER_BYTES);
  spareBuffer = undefined;
  try {
    yield* scanForward(file, offset, firstRead, buffer);
  } finally {
    spareBuffer = buffer;
  }
}

function* scanForward({ read, size }: OpenFile, offset: number, firstRead: number, reused?: Buffer): Generator<Line> {
  const step = reused?.length ?? FULL_READ_BYTES;
  let start = offset;
  for (let position = offset; position < size; ) {
    const wanted = position === offset ? Math.min(firstRead, step) : step;
    const chunk = read(position, Math.min(size - position, wanted), reused);
    if (chunk.length === 0) return;
    for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
      const bytes = start >= position ? chunk.subarray(start - position, at) : readLine(read, start, position + at);
      yield { bytes, start, end: position + at + 1, terminated: true };
      start = position + at + 1;
    }
    // A line that the chunk cut opens the next one, so that it needs no buffer of its own.
    const end = position + chunk.length;
    position = start > position && end < size ? start : end;
  }
  if (start < size) yield { bytes: readLine(read, start, size), start, end: size, terminated: false };
}

/** The lines from last to first. */
export const linesBackward = (path: string): Generator<Line> => withFile(path, scanBackward);

/**
 * As `linesBackward`, without the lines whose first bytes match `unwanted`, which are never copied or searched.
 * Each line's bytes last only until the next is taken.
 */
export const linesBackwardExcept = (path: string, unwanted: RegExp): Generator<Line> =>
  withFile(path, (file) => scanBackward(file, unwanted));

function* scanBackward({ read, size }: OpenFile, unwanted?: RegExp): Generator<Line> {
  const reused = unwanted && Buffer.allocUnsafe(FULL_READ_BYTES);
  let stop = size;
  const line = (bytes: Buffer, start: number): Line => {
    const terminated = stop < size;
    return { bytes, start, end: terminated ? stop + 1 : stop, terminated };
  };
  for (let limit = size; limit > 0; ) {
    const position = Math.max(0, limit - (reused && limit < size ? FULL_READ_BYTES : FIRST_READ_BYTES));
    const chunk = read(position, limit - position, reused);
    for (let at = chunk.lastIndexOf(NEWLINE); at >= 0; at = at === 0 ? -1 : chunk.lastIndexOf(NEWLINE, at - 1)) {
      const start = position + at + 1;
      const headEnd = Math.min(at + 1 + HEAD_BYTES, stop - position);
      if (start < size && !unwanted?.test(chunk.toString("latin1", at + 1, headEnd)))
        yield line(stop <= limit ? chunk.subarray(at + 1, stop - position) : readLine(read, start, stop), start);
      stop = start - 1;
    }
    limit = position;
  }
  if (size > 0) yield line(readLine(read, 0, stop), 0);
}

const readLine = (read: OpenFile["read"], start: number, stop: number): Buffer =>
  stop - start > MAX_LINE_BYTES ? TOO_LONG : read(start, stop - start);

function* withFile(path: string, scan: (file: OpenFile) => Generator<Line>): Generator<Line> {
  const file = openFile(path);
  if (!file) return;
  try {
    yield* scan(file);
  } finally {
    file.close();
  }
}
