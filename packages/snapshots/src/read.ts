import type { Store } from "@capsule-hooks/sdk";
import { BLOBS, CALLS, INCOMING, isCallId, readEntry } from "./format.ts";

export interface Snapshot {
  /** With links resolved. */
  path: string;
  /** `null` if there was no file. */
  content: Buffer | null;
  mode: number | undefined;
}

/** Gives a function from a `tool_use_id` to the file as it was before that call, if it is still kept. */
export async function openSnapshots(store: Store): Promise<(callId: string) => Snapshot | undefined> {
  const blobs = await store.blobs(BLOBS);
  return (callId) => {
    if (!isCallId(callId)) return undefined;
    // In this order, a snapshot that is settling at this moment is found in one place or the other.
    const entry = readEntry(store, INCOMING, callId) ?? readEntry(store, CALLS, callId);
    if (!entry) return undefined;
    const { path, mode, bytes, key } = entry.header;
    const content = bytes === null ? null : key ? blobs.get(key) : entry.body;
    return content === undefined ? undefined : { path, content, mode };
  };
}
