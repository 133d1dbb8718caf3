import { existsSync } from "node:fs";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import { isWritable } from "@capsule-hooks/files/internal";
import { Connection } from "./connection.ts";
import { createPrivately, identityOf } from "./files.ts";

export interface Pooled {
  connection: Connection;
  /** Of the file that the connection has open. */
  identity: string;
}

const MAX_CONNECTIONS = 16;

/**
 * libsql keeps a closed file open until its statements are collected, so a resident process that opened one for
 * each call would run out of handles. Calls can share a connection because no transaction spans an `await`.
 */
const pool = new Map<string, Pooled>();

export function connect(file: string, busyMs: number): Pooled {
  let pooled = pool.get(file);
  pool.delete(file);
  const found = identityOf(file);
  if (!pooled?.connection.open || pooled.identity !== found) {
    pooled?.connection.close();
    if (!found) createPrivately(file);
    pooled = { identity: found ?? identityOf(file) ?? "", connection: new Connection(addressOf(file), busyMs) };
  }
  pool.set(file, pooled);
  for (const [oldest, { connection }] of pool) {
    if (pool.size <= MAX_CONNECTIONS) break;
    connection.close();
    pool.delete(oldest);
  }
  return pooled;
}

/** To read, SQLite makes side files if there are none. A sandboxed command cannot, and reads the file alone. */
function addressOf(file: string): string {
  const canOpen = existsSync(`${file}-wal`) || isWritable(dirname(file));
  return canOpen ? file : `${pathToFileURL(file).href}?immutable=1`;
}
