import { closeSync, constants, fstatSync, openSync, readSync } from "node:fs";

export interface OpenFile {
  /** As it was when the file was opened. It is 0 for a folder or a pipe. */
  size: number;
  modifiedAt: number;
  read(position: number, length: number, into?: Buffer): Buffer;
  close(): void;
}

/** Nothing if it is not there: a client names a transcript before it has written one, and deletes old ones at any time. */
export function openFile(path: string): OpenFile | undefined {
  let descriptor: number;
  try {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  } catch (error) {
    if (["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
  const stats = fstatSync(descriptor);
  return {
    size: stats.isFile() ? stats.size : 0,
    modifiedAt: stats.mtimeMs,
    read: (position, length, into = Buffer.allocUnsafe(length)) =>
      into.subarray(0, readSync(descriptor, into, 0, length, position)),
    close: () => closeSync(descriptor),
  };
}
