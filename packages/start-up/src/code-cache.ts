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

type Span = [start: number, end: number];

interface Index {
  /** The bytes that hold each page of sources. */
  pages: Span[];
  /** By chunk: the bytes of its code, its page, the characters of that page that are its source, and its runs. */
  chunks: Record<string, [code: Span, page: number, source: Span, runs: number]>;
}

const EMPTY: Index = { pages: [], chunks: {} };
const INDEX_BYTES = 24 * 1024;
/** V8's collector copies a shorter text each time that it runs, and runs sooner for it. */
const PAGE_LENGTH = 192 * 1024;

/**
 * The chunks that have run, with their compiled code, in one file: a hook loads a dozen, and opening two files for
 * each costs more than running it. The file is an index in JSON, padded to a fixed size, then the code, and then the
 * sources in pages, the most used first.
 */
export class CodeCache {
  readonly #file: string;
  #fd = -1;
  /** For every read, since fresh memory takes longer to get than to fill. */
  #buffer: Buffer = Buffer.allocUnsafe(2 * PAGE_LENGTH);
  #index: Index = EMPTY;
  readonly #pages: (string | undefined)[] = [];

  constructor(file: string) {
    this.#file = file;
    try {
      this.#fd = openSync(file, "r");
      this.#index = { ...EMPTY, ...JSON.parse(this.#read([0, INDEX_BYTES]).toString("latin1")) };
    } catch {
      // There is none yet.
    }
  }

  /** Its code holds until the next call. */
  get(name: string): CachedChunk | undefined {
    const entry = this.#index.chunks[name];
    if (!entry) return undefined;
    const [code, page, [start, end], runs] = entry;
    this.#pages[page] ??= this.#read(this.#index.pages[page] ?? [0, 0]).toString();
    const source = this.#pages[page].slice(start, end);
    // The pages come last, so a file that was cut short shows here.
    return source.length === end - start ? { source, code: this.#read(code), runs } : undefined;
  }

  /** `changed` is called only where the file can be written. Elsewhere ch just starts a little slower. */
  update(changed: () => [name: string, chunk: CachedChunk][]): void {
    const draft = `${this.#file}.${process.pid}`;
    try {
      mkdirSync(dirname(draft), { recursive: true });
      removeAbandonedDrafts(dirname(draft));
      const fd = openSync(draft, "w");
      try {
        const chunks = new Map([...this.#copies(), ...changed()]);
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

  *#copies(): Iterable<[name: string, chunk: CachedChunk]> {
    for (const name in this.#index.chunks) {
      const chunk = this.get(name);
      if (chunk) yield [name, { ...chunk, code: Buffer.from(chunk.code) }];
    }
  }

  #close(): void {
    if (this.#fd >= 0) closeSync(this.#fd);
    this.#fd = -1;
    this.#index = EMPTY;
  }

  #read([start, end]: Span): Buffer {
    if (this.#buffer.length < end - start) this.#buffer = Buffer.allocUnsafe(end - start);
    return this.#buffer.subarray(0, readSync(this.#fd, this.#buffer, 0, end - start, start));
  }
}

/** A process that is killed while it writes leaves megabytes. */
function removeAbandonedDrafts(folder: string): void {
  const drafts = readdirSync(folder).flatMap((name) => (/\.\d+$/.test(name) ? [join(folder, name)] : []));
  for (const draft of drafts)
    if (Date.now() - (statSync(draft, { throwIfNoEntry: false })?.mtimeMs ?? 0) > 60_000)
      rmSync(draft, { force: true });
}

function pack(chunks: Map<string, CachedChunk>): Buffer {
  const index: Index = { pages: [], chunks: {} };
  const parts: Buffer[] = [];
  let size = INDEX_BYTES;
  const add = (bytes: Buffer): Span => {
    parts.push(bytes);
    size += bytes.length;
    return [size - bytes.length, size];
  };
  const pages: string[] = [];
  let page = "";
  for (const [name, { source, code, runs }] of [...chunks].sort(([, a], [, b]) => b.runs - a.runs)) {
    if (page.length >= PAGE_LENGTH) {
      pages.push(page);
      page = "";
    }
    index.chunks[name] = [add(code), pages.length, [page.length, page.length + source.length], runs];
    page += source;
  }
  index.pages = [...pages, page].map((text) => add(Buffer.from(text)));
  // An index that is cut short does not parse, so such a file is never read.
  return Buffer.concat([Buffer.from(JSON.stringify(index).padEnd(INDEX_BYTES).slice(0, INDEX_BYTES)), ...parts]);
}
