import { statsOf } from "@capsule-hooks/files/internal";
import type { Store } from "@capsule-hooks/sdk";
import { AFTER_SUFFIX, type CopyHeader, readCopy } from "./copies.ts";
import { noteGrowth, type SnapshotLimits } from "./gauge.ts";
import { isCallId, type Layout, layoutOf } from "./layout.ts";
import type { FileChange, FileState, RecordedOperation } from "./operation.ts";
import { fileOperation, type RunningCall } from "./records.ts";
import { holdToLimits } from "./sweep.ts";

/** An edit that has not ended after this long failed, or waits for the user's permission. */
const EDIT_MS = 10_000;

/** Moves new snapshots into the content-addressed store, and holds that to its limits. Several may run at once. */
export async function settleSnapshots(store: Store, limits: SnapshotLimits): Promise<void> {
  await settleEdits(layoutOf(store), 0);
  await holdToLimits(store, limits);
}

/** Files each copy of an edited file. Those of edits that may be under way stay, and are given as running calls. */
export async function settleEdits(layout: Layout, editMs: number = EDIT_MS): Promise<RunningCall[]> {
  const names = new Set(layout.names("edits"));
  if (names.size === 0) return [];
  const blobs = await layout.blobs();
  let added = 0;
  const keep = ({ header, body }: { header: CopyHeader; body: Buffer }): CopyHeader => {
    added += body.length;
    return { ...header, key: header.bytes === null ? undefined : blobs.put(body) };
  };

  const underWay: RunningCall[] = [];
  for (const callId of [...names].filter(isCallId)) {
    const copy = readCopy(layout.path("edits", callId));
    if (!copy) continue;
    const { path, time: startedAt = 0, session = "", agent } = copy.header;
    if (!names.has(callId + AFTER_SUFFIX) && editMs > 0 && Date.now() - startedAt < editMs) {
      underWay.push({
        callId: copy.header.callId ?? callId,
        session,
        agent,
        startedAt,
        named: [path],
        writesOnlyNamed: true,
      });
      continue;
    }
    layout.write("snapshots", callId, keep(copy));
    layout.remove("edits", callId);
  }

  const ended = [...names]
    .filter((name) => name.endsWith(AFTER_SUFFIX))
    .flatMap((name): EndedEdit[] => {
      const before = layout.read<CopyHeader>("snapshots", name.slice(0, -AFTER_SUFFIX.length));
      // As when the file was too large before the edit. Such copies would pile up, and make every Stop settle.
      if (!before) layout.remove("edits", name);
      const copy = readCopy(layout.path("edits", name));
      return before && copy ? [{ name, before, after: keep(copy) }] : [];
    });
  const byCall = new Map<string, EndedEdit[]>();
  for (const edit of ended.sort((a, b) => (a.after.time ?? 0) - (b.after.time ?? 0))) {
    const callId = edit.after.callId ?? edit.name.slice(0, -AFTER_SUFFIX.length);
    byCall.set(callId, [...(byCall.get(callId) ?? []), edit]);
  }
  for (const [callId, edits] of byCall) {
    fileEdits(layout, callId, edits);
    for (const { name } of edits) layout.remove("edits", name);
  }
  noteGrowth(layout, added);
  return underWay;
}

interface EndedEdit {
  name: string;
  before: CopyHeader;
  after: CopyHeader;
}

/** One call's edits make one operation. Some of a patch's files may have been filed already. */
function fileEdits(layout: Layout, callId: string, edits: readonly EndedEdit[]): void {
  const filed = layout.read<RecordedOperation>("operations", callId);
  const changes = edits.flatMap(({ before, after }) => [
    ...(before.newFolders ?? []).map(madeFolder),
    { path: after.path, before: stateOf(before), after: stateOf(after), named: true },
  ]);
  const byPath = new Map([...(filed?.files ?? []), ...changes].map((change) => [change.path, change]));
  const files = [...byPath.values()].sort((a, b) => (a.path < b.path ? -1 : 1));
  const { session = "", agent, time: endedAt = 0 } = edits.at(-1)?.after ?? {};
  const startedAt = Math.min(filed?.startedAt ?? endedAt, ...edits.map(({ before }) => before.time ?? endedAt));
  const call = { callId, session, agent, startedAt, endedAt, uncovered: filed?.uncovered ?? [] };
  fileOperation(layout, { ...call, kind: "edit", outcome: "succeeded", files, headMoves: [] });
}

function madeFolder(path: string): FileChange {
  const mode = (statsOf(path)?.mode ?? 0o755) & 0o7777;
  return { path, before: null, after: { kind: "folder", mode }, named: true };
}

const stateOf = ({ bytes, key, mode = 0 }: CopyHeader): FileState | null =>
  bytes === null ? null : { kind: "file", key, size: bytes, mode };
