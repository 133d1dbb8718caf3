import { blocksOf, readRecords } from "@capsule-hooks/transcript";

const RECORDS_SEARCHED = 200;

/** Whether the end of a transcript shows two tool calls, given by their ids, in one message of Claude's. */
export function areInOneMessage(transcriptPath: string, earlier: string, later: string | undefined): boolean {
  const messageIds = new Map<unknown, unknown>();
  let left = RECORDS_SEARCHED;
  for (const { message } of readRecords(transcriptPath, { fromEnd: true })) {
    for (const { id } of blocksOf(message?.content)) if (id) messageIds.set(id, message?.id);
    if (messageIds.has(earlier) || --left === 0) break;
  }
  return messageIds.get(earlier) !== undefined && messageIds.get(earlier) === messageIds.get(later);
}
