// What history is made of, and how a session's text is cut into it.
import { fingerprint, sliceWhole } from "@capsule-hooks/text/internal";
import type { NoteFile } from "../notes/note.ts";

export const PASSAGE_KINDS = ["prompt", "answer", "command", "error"] as const;
export type PassageKind = (typeof PASSAGE_KINDS)[number];

/** A short message, or a piece of a long one. */
export interface Passage {
  /** Made from its time and text, so it is the same in every copy of the session. */
  id: string;
  kind: PassageKind;
  /** Redacted. */
  text: string;
  at: number;
}

/** A file as an exchange left it. The hash is empty if the file had changed again before it was indexed. */
export interface TouchedFile extends NoteFile {
  role: "changed" | "named" | "read";
}

export type Touch = Pick<TouchedFile, "path" | "role">;

export interface StoredExchange {
  passages: Passage[];
  files: TouchedFile[];
}

export interface SessionSource {
  client: string;
  sessionId: string;
}

/** A session whose transcript is on this machine. */
export interface LocalSource extends SessionSource {
  path: string;
  /** Whether the session with that transcript, which has some of the same text, took it from this one. */
  isRepeatedBy(path: string): boolean;
}

/** Written by the user or the agent. The rest is commands and their output. */
export const isProse = ({ kind }: Pick<Passage, "kind">): boolean => kind === "prompt" || kind === "answer";

/** Of a prompt, so many passages at its start and at its end are taken to be typed. */
const TYPED = { first: 2, last: 1 };

/** Whether the passage at this index lies deep in a long prompt, and so is most likely a pasted log or page. */
export function isPasted(passages: readonly Passage[], index: number): boolean {
  const isSamePrompt = (other?: Passage): boolean => other?.kind === "prompt" && other.at === passages[index]?.at;
  return [0, -TYPED.first, TYPED.last].every((step) => isSamePrompt(passages[index + step]));
}

const PASSAGE_LENGTH = 600;
/** Where a passage should end, best first. */
const BREAKS = [/^.*\n\s*\n/s, /^.*\n/s, /^.*(?:[.!?]\s|[。！？])/s, /^.*\s/s];

/** Put together again, the pieces are the whole text. */
export function passagesOf(kind: PassageKind, text: string, at: number): Passage[] {
  const passages: Passage[] = [];
  for (let start = 0; start < text.length; ) {
    const piece = firstPiece(sliceWhole(text, start, start + PASSAGE_LENGTH), start + PASSAGE_LENGTH >= text.length);
    passages.push({ id: fingerprint(`${piece} ${kind} ${at} ${start}`).slice(2, 14), kind, text: piece, at });
    start += piece.length || 1;
  }
  return passages;
}

function firstPiece(most: string, isLast: boolean): string {
  for (const pattern of isLast ? [] : BREAKS) {
    const piece = pattern.exec(most)?.[0] ?? "";
    if (piece.length > PASSAGE_LENGTH / 2) return piece;
  }
  return most;
}
