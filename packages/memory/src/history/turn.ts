// Reads what is new in a running session's transcript, without the index, so that it can be added later.
import { resolve } from "node:path";
import { stampOf, statsOf } from "@capsule-hooks/files/internal";
import { type ExchangeSource, sourceAt } from "@capsule-hooks/transcript/internal";
import type { ProjectStore } from "../store.ts";
import { type Bookmark, bookmarkAt, resumeAt } from "./bookmark.ts";
import { Digester, exchangesFrom, type Snapshot } from "./digest.ts";
import { readForgotten } from "./forgotten.ts";
import type { StoredExchange } from "./passage.ts";

/** More than this is read by the indexer, which can stop in time. */
const MAX_BYTES = 2 * 1024 * 1024;

/** A stretch of a transcript, as history keeps it. */
export interface Stretch extends Omit<ExchangeSource, "read"> {
  start: number;
  end: Bookmark;
  exchanges: StoredExchange[];
}

/** Its files have stamps and no hashes yet, since loading `node:crypto` would take longer than all the rest. */
export interface Turn extends Stretch {
  projectRoot: string;
}

const stamped: Snapshot = (root, path) => ({ path, stamp: stampOf(resolve(root, path)), hash: "" });

/**
 * The turn after this one. Nothing if only the indexer can read it: it is long, the transcript was replaced, or the
 * session is forgotten.
 */
export async function readNextTurn(project: ProjectStore, last: Turn): Promise<Turn | undefined> {
  const { projectRoot } = project;
  const { client, sessionId, path } = last;
  const start = last.end.offset;
  if ((statsOf(path)?.size ?? 0) - start > MAX_BYTES || resumeAt(path, last.end) !== start) return undefined;
  if (readForgotten(project).includes(sessionId)) return undefined;

  const source = await sourceAt(client, path, projectRoot);
  const digester = new Digester(projectRoot, stamped);
  const exchanges: StoredExchange[] = [];
  let offset = start;
  for (const { steps, root, end } of exchangesFrom(source, start)) {
    exchanges.push(await digester.digest(steps, root));
    offset = end;
  }
  return { client, sessionId, path, projectRoot, start, end: bookmarkAt(path, offset), exchanges };
}
