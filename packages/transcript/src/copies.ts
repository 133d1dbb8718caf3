import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

/** How a stub starts. `ch ccm purge` puts one in place of a large tool result, tool input or image. */
export const STUB_PREFIX = "[ccm-stub v1] ";
export const MAX_STUB_CHARACTERS = 500;

/** Whether a value in a purged session only stands for the real content. */
export const isStub = (value: unknown): boolean =>
  typeof value === "string" && value.length <= MAX_STUB_CHARACTERS && value.startsWith(STUB_PREFIX);

/** Where a copy came from. It shares its record and message ids with that session, up to where it was made. */
export interface CopyOrigin {
  version: 1;
  kind: "purge" | "restore" | "repair";
  /** The id of the session that was copied. */
  from: string;
}

/** The file that marks a session as a copy. It lies in the session's own folder, so the records need no mark. */
export const copyOriginPath = (sessionPath: string): string =>
  join(dirname(sessionPath), basename(sessionPath, ".jsonl"), "ccm-copy.json");

/** Nothing for a session that the client started itself. */
export function copyOriginOf(sessionPath: string): CopyOrigin | undefined {
  try {
    const origin: CopyOrigin = JSON.parse(readFileSync(copyOriginPath(sessionPath), "utf8"));
    return typeof origin.from === "string" ? origin : undefined;
  } catch {
    return undefined;
  }
}
