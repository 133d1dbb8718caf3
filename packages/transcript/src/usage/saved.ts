import { mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";
import { crc32 } from "node:zlib";
import { PRICES_VERSION } from "./prices.ts";

const FORMAT_VERSION = 1;

const headerOf = (stamp: string, body: Buffer): string =>
  `${JSON.stringify({ version: FORMAT_VERSION, prices: PRICES_VERSION, stamp, checksum: crc32(body) })}\n`;

/** Nothing if the file is missing, damaged, of another version or saved under another stamp. */
export function loadSaved<Value>(file: string, stamp: string): Value | undefined {
  try {
    const content = readFileSync(file);
    const bodyAt = content.indexOf("\n") + 1;
    const body = content.subarray(bodyAt);
    return content.toString("utf8", 0, bodyAt) === headerOf(stamp, body) ? JSON.parse(body.toString()) : undefined;
  } catch {
    return undefined;
  }
}

export async function save(file: string, stamp: string, value: unknown): Promise<void> {
  const { default: writeFileAtomic } = await import("write-file-atomic");
  const body = Buffer.from(JSON.stringify(value));
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileAtomic.sync(file, Buffer.concat([Buffer.from(headerOf(stamp, body)), body]), {
      mode: 0o600,
      fsync: false,
    });
  } catch {
    // The index only saves time. On a full or read-only disk, the next run reads the transcripts again.
  }
}
