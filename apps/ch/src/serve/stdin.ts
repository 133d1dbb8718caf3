import { fstatSync } from "node:fs";
import { type OnReadOpts, Socket, type SocketConstructorOpts } from "node:net";

const CHUNK_BYTES = 64 * 1024;

/** Passes on what arrives on stdin. The next chunk may overwrite this one. */
export function followStdin(onChunk: (chunk: Buffer) => void, onClose: () => void): void {
  const stats = fstatSync(0);
  if (!stats.isFIFO() && !stats.isSocket()) {
    process.stdin.on("data", onChunk).on("close", onClose);
    return;
  }
  // Going round the stream's buffering saves a twentieth of each call.
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  const callback = (length: number): boolean => {
    onChunk(buffer.subarray(0, length));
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
