import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Store } from "@capsule-hooks/sdk";

export const VERSION = 1;

export const FOLDER = "file-history";
/** Each file here is a header line and then the raw content. Hashing waits, since a tool call must not. */
export const INCOMING = join(FOLDER, "incoming");
/** Each file here is a header line whose `key` names the content in `BLOBS`. */
export const CALLS = join(FOLDER, "calls");
export const BLOBS = join(FOLDER, "blobs");

export interface Header {
  version: number;
  /** With links resolved. */
  path: string;
  /** `null` if there was no file. */
  bytes: number | null;
  mode?: number;
  key?: string;
}

/** A call's id is used as a file name, and so must be a plain one. */
export const isCallId = (id: string): boolean => /^[\w-]{1,200}$/.test(id);

/** Nothing if the entry is gone, damaged or of another version. */
export function readEntry(store: Store, folder: string, id: string): { header: Header; body: Buffer } | undefined {
  try {
    const content = readFileSync(join(store.path(folder), id));
    const bodyAt = content.indexOf("\n") + 1;
    const header: Header = JSON.parse(content.toString("utf8", 0, bodyAt));
    const body = content.subarray(bodyAt);
    const isWhole = header.key !== undefined || body.length === (header.bytes ?? 0);
    return header.version === VERSION && isWhole ? { header, body } : undefined;
  } catch {
    return undefined;
  }
}
