import type { Blobs } from "@capsule-hooks/sdk";
import { blocksOf, type Session, type TranscriptRecord } from "@capsule-hooks/transcript";
import { type Entry, entriesOf, inSession, invalidCopy, isRecord } from "./copy.ts";
import { marksOf, restoreStubs } from "./stubs.ts";

/** What a purge must not touch, even reversibly. */
const skeletonOf = ({ type, uuid, parentUuid, message }: TranscriptRecord): string =>
  JSON.stringify([
    [type, uuid, parentUuid, message?.id],
    blocksOf(message?.content).map((block) => (/thinking/.test(block.type) ? block : (block.id ?? block.tool_use_id))),
  ]);

/** Each line of the copy must have its original's skeleton, and must restore from the cache to exactly the original. */
export function validatePurge(
  session: Pick<Session, "path" | "bytes">,
  copy: Iterable<Entry>,
  sessionId: string,
  read: Blobs["get"],
): void {
  const originals = entriesOf(session);
  let line = 0;
  try {
    for (const entry of copy) {
      const original: Entry | undefined = originals.next().value;
      line++;
      if (!original) throw invalidCopy(`line ${line} is not in the original`);
      if (isRecord(entry) && isRecord(original)) {
        if (skeletonOf(entry) !== skeletonOf(original)) throw invalidCopy(`line ${line} lost an id or a link`);
        restoreStubs(entry, read, marksOf(original).length);
        if (JSON.stringify(entry) === JSON.stringify(inSession(original, sessionId))) continue;
      } else if (!isRecord(entry) && !isRecord(original) && entry.equals(original)) continue;
      throw invalidCopy(`line ${line} does not restore to the original`);
    }
    if (!originals.next().done) throw invalidCopy(`it ends early, at line ${line}`);
  } finally {
    originals.return(undefined);
  }
}
