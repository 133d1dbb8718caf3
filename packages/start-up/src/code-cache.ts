import {
  closeSync,
  existsSync,
  mkdirSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";

export interface CachedChunk {
  source: string;
  /** V8's compiled form of the functions that have run so far. */
  code: Buffer;
  runs: number;
}

/** By chunk: where it starts after the index, the sizes of its source and its code, and its runs. */
type Index = Record<string, [offset: number, sourceBytes: number, codeBytes: number, runs: number]>;

const INDEX_BYTES = 16 * 1024;

/**
 * The chunks that have run, with their compiled code, in one file: a hook loads a dozen, and opening two files for
 * each costs more than running it. The file is an index in JSON, padded to a fixed size, and then the chunks.
 */
export class CodeCache {
  readonly #file: string;
  #fd = -1;
  #index: Index = {};

  constructor(file: string) {
    this.#file = file;
    try {
      this.#fd = openSync(file, "r");
      this.#index = JSON.parse(this.#read(0, INDEX_BYTES).toString("latin1"));
    } catch {
      // There is none yet.
    }
  }

  get(name: string): CachedChunk | undefined {
    const entry = this.#index[name];
    if (!entry) return undefined;
    const [offset, sourceBytes, codeBytes, runs] = entry;
    const bytes = this.#read(INDEX_BYTES + offset, sourceBytes + codeBytes);
    if (bytes.length < sourceBytes + codeBytes) return undefined;
    return { source: bytes.toString("utf8", codeBytes), code: bytes.subarray(0, codeBytes), runs };
  }

  /** `changed` is called only where the file can be written. Elsewhere ch just starts a little slower. */
  update(changed: () => [name: string, chunk: CachedChunk][]): void {
    const draft = `${this.#file}.${process.pid}`;
    try {
      mkdirSync(dirname(draft), { recursive: true });
      removeAbandonedDrafts(dirname(draft));
      const fd = openSync(draft, "w");
      try {
        const chunks = new Map([
          ...Object.keys(this.#index).map((name) => [name, this.get(name)] as const),
          ...changed(),
        ]);
        // V8 trusts what it reads, so the file has to be whole even after a power cut.
        writeFileSync(fd, pack(chunks), { flush: true });
      } finally {
        closeSync(fd);
      }
      // Windows does not replace a file that is open. If another process has it, a later run tries again.
      this.#close();
      renameSync(draft, this.#file);
    } catch {
      if (existsSync(draft)) rmSync(draft, { force: true });
    }
  }

  #close(): void {
    if (this.#fd >= 0) closeSync(this.#fd);
    this.#fd = -1;
    this.#index = {};
  }

  #read(position: number, length: number): Buffer {
    const bytes = Buffer.allocUnsafe(length);
    return bytes.subarray(0, readSync(this.#fd, bytes, 0, length, position));
  }
}

/** A process that is killed while it writes leaves megabytes. */
function removeAbandonedDrafts(folder: string): void {
  const drafts = readdirSync(folder).flatMap((name) => (/\.\d+$/.test(name) ? [join(folder, name)] : []));
  for (const draft of drafts)
    if (Date.now() - (statSync(draft, { throwIfNoEntry: false })?.mtimeMs ?? 0) > 60_000)
      rmSync(draft, { force: true });
}

function pack(chunks: Map<string, CachedChunk | undefined>): Buffer {
  const index: Index = {};
  const parts: Buffer[] = [];
  let offset = 0;
  for (const [name, chunk] of chunks) {
    if (!chunk) continue;
    const source = Buffer.from(chunk.source);
    index[name] = [offset, source.length, chunk.code.length, chunk.runs];
    // V8 copies code that does not start on a word boundary, so it goes first.
    parts.push(chunk.code, source);
    offset += source.length + chunk.code.length;
  }
  // An index that is cut short does not parse, so such a file is never read.
  return Buffer.concat([Buffer.from(JSON.stringify(index).padEnd(INDEX_BYTES).slice(0, INDEX_BYTES)), ...parts]);
}
