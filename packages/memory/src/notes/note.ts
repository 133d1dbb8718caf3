export const CATEGORIES = {
  pattern: "🔍",
  insight: "💭",
  decision: "🎯",
  architecture: "🏗️",
  bug: "🐛",
  optimization: "⚡",
  achievement: "🎉",
} as const;

export type Category = keyof typeof CATEGORIES;

export const MAX_NOTE_LENGTH = 4000;

/** A file that a note is about, as it was when the note was made. */
export interface NoteFile {
  /** Relative to the project, with forward slashes. Absolute for a file outside it, and in a global note. */
  path: string;
  /** The SHA-256 of the content with LF line ends, so it is the same in every clone. */
  hash: string;
  /** Lets this machine skip hashing a file that has not been touched. */
  stamp?: string;
}

export interface Note {
  /** Random, so unique across machines. */
  id: string;
  /** A summary is of a subagent's result or of a session. */
  kind: "discovery" | "summary";
  /** For a summary, `subagent` or `session`. */
  category: Category | "subagent" | "session";
  /** On one line. */
  text: string;
  /** The text as it was written, if that took several lines. */
  lines?: string;
  files: NoteFile[];
  /** When it was last stated, in milliseconds since the epoch. */
  at: number;
  sessionId?: string;
  author?: string;
  /** Captured by Capsule, and not stated by Claude or the user. */
  automatic: boolean;
  /** Kept for all of the user's projects. */
  global: boolean;
  /** One of its files has changed or gone since. */
  outdated: boolean;
}

/** Takes any letter case, a plural, and the British spelling. */
export function toCategory(word: string): Category | undefined {
  const name = word.trim().toLowerCase().replace(/s$/, "").replace("optimisation", "optimization");
  return Object.hasOwn(CATEGORIES, name) ? (name as Category) : undefined;
}

/**
 * Equal for two texts only if they say the same thing. Case, spacing, articles, quotes and the punctuation between
 * words do not count. Every other word, number and symbol does, and so does their order.
 */
export function gistOf(text: string): string {
  return text
    .normalize("NFC")
    .replace(/[`"'‘’“”]/g, "")
    .replace(/^An? (?=[a-z])|(?<=^| )(?:[Tt]he|THE|an?) (?=\w)/g, "")
    .replace(/(?<=[^\s.,;:!])[.,;:!]+(?=\s|$)/g, "")
    .replace(/\s+/g, " ")
    .trim()
    .toLowerCase();
}

export const onOneLine = (text: string): string => text.replace(/\s+/g, " ").trim();
