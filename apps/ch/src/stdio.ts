// A hook reads and writes its descriptors directly: setting up Node's streams would cost it milliseconds.
import { fstatSync, readSync, writeSync } from "node:fs";

export const isTerminal = (fd: number): boolean =>
  fstatSync(fd).isCharacterDevice() && process.getBuiltinModule("node:tty").isatty(fd);

/** Reads stdin to its end, or until it has passed `limit` bytes. */
export function readStdin(limit: number): Buffer {
  let bytes = Buffer.allocUnsafe(256 * 1024);
  for (let total = 0; ; ) {
    if (total === bytes.length) bytes = Buffer.concat([bytes], Math.min(2 * total, limit + 1));
    const length = whenReady(() => readSync(0, bytes, total, bytes.length - total, null), "EOF");
    total += length;
    if (length === 0 || total > limit) return bytes.subarray(0, total);
  }
}

export function writeAll(fd: 1 | 2, text: string): void {
  if (!text) return;
  // It nearly always goes at once, and then needs no buffer.
  const first = whenReady(() => writeSync(fd, text), "EPIPE");
  if (first === Buffer.byteLength(text)) return;
  for (let rest = Buffer.from(text).subarray(first); rest.length > 0; ) {
    const written = whenReady(() => writeSync(fd, rest), "EPIPE");
    if (written === 0) return;
    rest = rest.subarray(written);
  }
}

/** The parent may have made the pipe non-blocking. Returns 0 once the other end has gone. */
function whenReady(transfer: () => number, endCode: string): number {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === endCode) return 0;
      if (code !== "EAGAIN") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/**
 * The config is the user's code, and runs in this process. This keeps what it prints out of the answer, and turns
 * its `process.exit` into an error. Returns the real exit.
 */
export function shieldProcess(): (code: number) => never {
  const exit = process.exit.bind(process);
  let sink: NodeJS.WritableStream | undefined;
  const get = (): NodeJS.WritableStream =>
    (sink ??= new (process.getBuiltinModule("node:stream").Writable)({ write: (_chunk, _encoding, done) => done() }));
  Object.defineProperties(process, { stdout: { get }, stderr: { get } });
  process.exit = () => {
    throw new Error("it called process.exit(). Remove that call");
  };
  // A promise that nothing waits for has no part in the answer, and must not block every call by crashing the host.
  process.on("unhandledRejection", () => {});
  return exit;
}
