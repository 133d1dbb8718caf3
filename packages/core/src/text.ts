/** A quick fingerprint for cache keys and file names. Loading `node:crypto` would cost every hook milliseconds. */
export function fingerprint(text: string): string {
  let [a, b] = [0x811c9dc5, 0x1b873593];
  for (let index = 0; index < text.length; index++) {
    const unit = text.charCodeAt(index);
    a = Math.imul(a ^ unit, 0x01000193);
    b = Math.imul(((b << 13) | (b >>> 19)) ^ unit, 0x5bd1e995);
  }
  return [a, b].map((half) => (half >>> 0).toString(16).padStart(8, "0")).join("");
}

/** Any text as one file name that is safe on every system. */
export const toFileName = (text: string): string =>
  /^[a-z0-9][a-z0-9_-]{0,63}$/.test(text) ? text : fingerprint(text);

const CUT_MARK = "… [cut]";

export function clip(text: string, length: number): string {
  if (text.length <= length) return text;
  return text.slice(0, Math.max(0, length - CUT_MARK.length)).replace(/[\uD800-\uDBFF]$/, "") + CUT_MARK;
}

/** What went wrong, on one line and with no stack trace. */
export function causeOf(error: unknown): string {
  const message = error instanceof Error ? error.message || error.name : String(error);
  const ownWords = message.split(/\n(?:\s+at |Require stack:)/)[0] ?? "";
  return clip(ownWords.replace(/\s+/g, " ").trim(), 1000);
}

/** Ends the text with a full stop, so that another sentence can follow. */
export const sentence = (text: string): string => (/[.?!]$/.test(text) ? text : `${text}.`);
