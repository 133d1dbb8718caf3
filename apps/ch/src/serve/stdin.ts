import { fstatSync } from "node:fs";
import { type OnReadOpts, Socket, type SocketConstructorOpts } from "node:net";

const CHUNK_BYTES = 64 * 1024;

/** Passes on what arrives on stdin, which is the start of a buffer that the next chunk may overwrite. */
export function followStdin(onChunk: (buffer: Buffer, length: number) => void, onClose: () => void): void {
  const stats = fstatSync(0);
  if (!stats.isFIFO() && !stats.isSocket()) {
    process.stdin.on("data", (chunk: Buffer) => onChunk(chunk, chunk.length)).on("close", onClose);
    return;
  }
  // Going round the stream's buffering saves a twentieth of each call.
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const callback = (length: number): boolean => {
    onChunk(buffer, length);
    return true;
  };
  const options: SocketConstructorOpts & { onread: OnReadOpts } = {
    fd: 0,
    writable: false,
    onread: { buffer, callback },
  };
  const socket = new Socket(options).on("close", onClose).resume();
  // The config's code may look at it, and Node would then fail to open it a second time.
  Object.defineProperty(process, "stdin", { value: socket });
}
