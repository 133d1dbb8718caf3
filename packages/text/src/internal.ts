import type { Hash } from "node:crypto";

/** A slice that splits no surrogate pair, since the model's API refuses a request that holds half of one. */
export const sliceWhole = (text: string, start: number, end?: number): string =>
  text.slice(start, end).replace(/^[\uDC00-\uDFFF]|[\uD800-\uDBFF]$/g, "");

/** The start of a text, in at most `max` characters. Those include the mark, which shows that it was cut. */
export function clip(text: string, max: number, mark = "…"): string {
  if (text.length <= max) return text;
  if (max < mark.length) return "";
  const start = text.slice(0, max - mark.length);
  return (/[\uD800-\uDBFF]$/.test(start) ? start.slice(0, -1) : start.trimEnd()) + mark;
}

/** Such as `12,345`. Not `toLocaleString`, whose first call costs more than a whole hook. */
export const formatCount = (count: number): string => String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ",");

/** Such as `1 file` or `2,000 files`. */
export const plural = (count: number, noun: string): string => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A closing tag, or an opening one that could pass for the client's or our own. */
const STRUCTURAL_TAG = /<(?=\s*(?:\/|\||capsule|notes|system|human|assistant|user|function|antml|task-notif))/gi;

/** Makes text safe to put inside a tagged block of the model's context. */
export const escapeTags = (text: string): string => text.replace(STRUCTURAL_TAG, "‹");

// Loading `node:crypto` costs a hook milliseconds, which is more than all its hashing. Both hashes are stored in
// users' state, so their values must never change.

/** In code that has not run before, looking it up takes longer than the rest of a step. */
const { imul } = Math;

/** 32 bits of FNV-1a, unsigned. */
export function quickHash(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = imul(hash ^ text.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}

/** 64 bits in hexadecimal, for cache keys and file names, where 32 would collide too often. */
export function fingerprint(text: string): string {
  let a = 0x811c9dc5;
  let b = 0x1b873593;
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    a = imul(a ^ unit, 0x01000193);
    b = imul(((b << 13) | (b >>> 19)) ^ unit, 0x5bd1e995);
  }
  return [a, b].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/**
 * For a long pattern that a hook runs once or twice. It must be global, and have no named group. `test` would first
 * make bytecode of it, which takes V8 up to ten times as long as the machine code that a global replace gets at once.
 */
export function firstMatchOf(pattern: RegExp, text: string): { start: number; end: number } | undefined {
  let first: { start: number; end: number } | undefined;
  text.replace(pattern, (match, ...rest) => {
    first ??= { start: rest.at(-2), end: rest.at(-2) + match.length };
    return "";
  });
  return first;
}

/** The start of an id, for people. A UUID of version 7 starts with a time, whose first 8 digits last a minute. */
export const shortId = (id: string): string => id.slice(0, /^\w{8}-\w{4}-7/.test(id) ? 13 : 8);

/** Whether a parsed value is what JSON calls an object: not null, and not an array. */
export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** Any text as one word of a POSIX shell. */
export const shellQuote = (word: string): string =>
  /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/** Node's own. Loading `node:crypto` takes a fifth of a cold hook, so that waits until something is hashed. */
export const createHash = (algorithm: string): Hash => process.getBuiltinModule("node:crypto").createHash(algorithm);
