import { blocksOf } from "@capsule-hooks/transcript";
import { type Entry, isRecord } from "./copy.ts";

/** What keeps a session from resuming whole. Lines are counted from 0. */
export interface Faults {
  /** The new parent of each record whose own is missing, or leads round in a circle. */
  parents: Map<string, string | null>;
  /** The calls that have no result, by the last line of the response that made them. */
  unanswered: Map<number, string[]>;
  /** The ids in results that answer no call. */
  uncalled: Set<string>;
  damagedLines: number;
}

interface Link {
  parent: string | null;
  /** The main chain, or one subagent's. */
  chain: string;
}

export function findFaults(entries: Iterable<Entry>): Faults {
  const links = new Map<string, Link>();
  const responseOfCall = new Map<string, unknown>();
  const lastLineOfResponse = new Map<unknown, number>();
  const answered = new Set<string>();
  let damagedLines = 0;
  let line = -1;
  for (const entry of entries) {
    line++;
    if (!isRecord(entry)) {
      if (entry.toString().trim() !== "") damagedLines++;
      continue;
    }
    const { uuid, parentUuid, isSidechain, agentId, message } = entry;
    if (uuid) links.set(uuid, { parent: parentUuid || null, chain: isSidechain ? `agent ${agentId}` : "main" });
    const response = message?.id ?? line;
    if (entry.type === "assistant") lastLineOfResponse.set(response, line);
    for (const block of blocksOf(message?.content)) {
      if (block.type === "tool_use" && block.id) responseOfCall.set(block.id, response);
      if (block.type === "tool_result") answered.add(String(block.tool_use_id));
    }
  }
  const unanswered = new Map<number, string[]>();
  for (const [id, response] of responseOfCall) {
    const last = lastLineOfResponse.get(response);
    if (!answered.has(id) && last !== undefined) unanswered.set(last, [...(unanswered.get(last) ?? []), id]);
  }
  const uncalled = new Set([...answered].filter((id) => !responseOfCall.has(id)));
  return { parents: mendLinks(links), unanswered, uncalled, damagedLines };
}

/** Follows each record up to a root. Where the way breaks, it is joined to the last sound record of the same chain. */
function mendLinks(links: ReadonlyMap<string, Link>): Map<string, string | null> {
  const parents = new Map<string, string | null>();
  const sound = new Set<string>();
  const lastSound = new Map<string, string>();
  for (const [uuid, { chain }] of links) {
    const way = new Set<string>();
    for (let at: string | null = uuid; at !== null && !sound.has(at); ) {
      way.add(at);
      const parent: string | null = links.get(at)?.parent ?? null;
      if (parent !== null && (way.has(parent) || !links.has(parent))) {
        // A circle is cut where the way entered it, which keeps the order of its records.
        parents.set(way.has(parent) ? parent : at, lastSound.get(chain) ?? null);
        break;
      }
      at = parent;
    }
    for (const passed of way) sound.add(passed);
    lastSound.set(chain, uuid);
  }
  return parents;
}

type FaultCounts = Record<"brokenLinks" | "orphanedCalls" | "orphanedResults" | "damagedLines", number>;

export function countFaults({ parents, unanswered, uncalled, damagedLines }: Faults): FaultCounts {
  const orphanedCalls = [...unanswered.values()].flat().length;
  return { brokenLinks: parents.size, orphanedCalls, orphanedResults: uncalled.size, damagedLines };
}

export const isSound = (faults: Faults): boolean => Object.values(countFaults(faults)).every((count) => count === 0);
