import { statSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import type { HookRequest } from "@capsule-hooks/sdk";
import { blocksOf, readRecords, type TranscriptRecord } from "@capsule-hooks/transcript";

// The client tells a waiting hook nothing of what happens at the terminal, but its transcript shows it.

/** Watching starts a little before the end, for what was written while the hook was starting. */
const LOOK_BACK_BYTES = 256 * 1024;

/** A prompt typed at the terminal, or the end of a background task, is queued until the Stop hook returns. */
export const watchQueue = ({ transcriptPath }: HookRequest<"Stop">, since: number): (() => boolean) =>
  watch(
    transcriptPath,
    ['"queue-operation"'],
    ({ operation, timestamp }) => operation === "enqueue" && Date.parse(timestamp ?? "") >= since,
  );

/** The call has a result, so its request was answered at the terminal. The request does not carry the call's id. */
export function watchCall(event: HookRequest<"PermissionRequest">, since: number): () => boolean {
  const calls = new Set<string | undefined>();
  return watch(event.transcriptPath, ['"tool_use"', '"tool_result"'], ({ message, timestamp }) => {
    const blocks = blocksOf(message?.content);
    for (const { id, name, input } of blocks)
      if (name === event.toolName && isDeepStrictEqual(input, event.toolInput)) calls.add(id);
    return Date.parse(timestamp ?? "") >= since && blocks.some(({ tool_use_id: id }) => id && calls.has(id));
  });
}

function watch(
  path: string | undefined,
  containing: string[],
  isSign: (record: TranscriptRecord) => boolean,
): () => boolean {
  if (!path) return () => false;
  let offset = Math.max(0, (statSync(path, { throwIfNoEntry: false })?.size ?? 0) - LOOK_BACK_BYTES);
  let isSeen = false;
  return () => {
    const records = readRecords(path, { offset, containing });
    for (const record of records) isSeen ||= isSign(record);
    offset = records.offset;
    return isSeen;
  };
}
