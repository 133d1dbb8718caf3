// Text on its way into memory, and out of it.
import { isUtf8 } from "node:buffer";
import { readFileSync } from "node:fs";
import { statsOf } from "@capsule-hooks/files/internal";
import { UserError } from "@capsule-hooks/sdk";
import { redact } from "@capsule-hooks/secrets/redact";
import { clip } from "@capsule-hooks/text/internal";
import { onOneLine } from "./notes/note.ts";

// biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is removed.
const INVISIBLE = /\x1b\[[\d;]*[A-Za-z]|[\0-\x08\x0e-\x1f\x7f-\x9f\u200b\u202a-\u202e\u2066-\u2069\ufeff]/g;
/** Text is cut only after it is redacted, so that half a secret is never kept. This much more is looked at. */
const LOOK_AHEAD = 20_000;

/** Text as it may be remembered: redacted, on one line, and no longer than `max`. */
export function clean(text: string, max: number): string {
  return clip(onOneLine(redactedStart(text, max)), max);
}

/** As `clean`, but with its lines and their indents. */
export const cleanLines = (text: string, max: number): string =>
  clip(redactedStart(text, max).replaceAll("\r\n", "\n").replaceAll("\r", "\n").trim(), max);

const redactedStart = (text: string, max: number): string =>
  redact(text.slice(0, max + LOOK_AHEAD).replace(INVISIBLE, ""));

/** A file that people edit, in any encoding that an editor saves, without its byte order mark. Nothing if it is missing. */
export function readText(file: string, maxMegabytes: number): string | undefined {
  const stats = statsOf(file);
  if (!stats) return undefined;
  if (!stats.isFile()) throw new UserError(`${file} is not a file. Move it out of the way.`);
  if (stats.size > maxMegabytes * 1024 * 1024) {
    throw new UserError(`${file} is over ${maxMegabytes} MB, so it was not read. Shorten it.`);
  }
  const bytes = readFileSync(file);
  const wide = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)];
  // A stray byte in a file that holds UTF-8 elsewhere does not make it a legacy one.
  const isLegacy = !wide && !isUtf8(bytes) && !/[\u0080-\ufffc]/.test(bytes.toString());
  return new TextDecoder(wide ?? (isLegacy ? "windows-1252" : "utf-8")).decode(bytes);
}

/** Such as `45s`, `12m`, `3h` or `9d`. */
export function formatSpan(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 60) return `${seconds}s`;
  if (seconds < 3600) return `${Math.floor(seconds / 60)}m`;
  return seconds < 48 * 3600 ? `${Math.floor(seconds / 3600)}h` : `${Math.floor(seconds / 86_400)}d`;
}
