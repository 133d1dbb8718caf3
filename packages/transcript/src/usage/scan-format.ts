import { existsSync } from "node:fs";
import type { Format } from "../clients/format.ts";
import { entriesOf, headerOf } from "../clients/format-files.ts";
import { type Charge, chargeOf } from "./charge.ts";
import { GONE, type Scan } from "./scan.ts";

const PLAIN_TERMS = { cacheWrite1h: 0, webSearches: 0, fast: false, usOnly: false, regional: false };

/** Another client's usage. A request's model may be named far above it, so a file that has grown is read whole. */
export function scanFormat(format: Format, path: string): Scan {
  const header = headerOf(format, path);
  const charges: Charge[] = [];
  for (const entry of entriesOf(format, path, "usage"))
    if (entry.kind === "request")
      charges.push(chargeOf(entry.id, { model: entry.model, time: entry.at, ...entry.tokens, ...PLAIN_TERMS }));
  const checksum = existsSync(path) ? 0 : GONE;
  return { resumed: false, offset: 0, checksum, cwd: header?.folder, sessionId: header?.sessionId, charges };
}
