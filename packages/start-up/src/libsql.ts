// libsql's own entry takes ten times as long to load as its native module: it builds a whole process report to learn
// which libc is in use. So the store calls that module itself.
import { existsSync, realpathSync } from "node:fs";
import { dirname, sep } from "node:path";
import { type SqlValue, UserError } from "@capsule-hooks/sdk";

export type Handle = object;
export type Row = Record<string, unknown>;

/** The part of libsql's native module that the store uses. */
export interface LibsqlBinding {
  databaseOpen(path: string, token: "", cipher: "aes256cbc", key: "", busyMs: number, remoteKey: ""): Handle;
  databaseClose(this: Handle): void;
  databaseExecSync(this: Handle, sql: string): void;
  databaseInTransaction(database: Handle): boolean;
  databasePrepareSync(this: Handle, sql: string): Handle;
  statementIsReader(this: Handle): boolean;
  statementRun(this: Handle, parameters: SqlValue[]): { changes: number; lastInsertRowid: number };
  statementGet(this: Handle, parameters: SqlValue[]): Row | undefined;
  statementRowsSync(this: Handle, parameters: SqlValue[]): Handle;
  rowsNext(this: Handle, batch: (Row | undefined)[]): void;
}

const ABIS: Partial<Record<NodeJS.Platform, string[]>> = {
  linux: process.arch === "arm" ? ["-gnueabihf", "-musleabihf"] : ["-gnu", "-musl"],
  win32: ["-msvc"],
};

/** Looks where `require` would, without the cost of starting Node's resolver. */
function findInstalled(path: string, folder: string): string {
  const candidate = [folder, "node_modules", path].join(sep);
  if (existsSync(candidate)) return realpathSync.native(candidate);
  if (dirname(folder) === folder) throw new Error(`${path} is not installed.`);
  return findInstalled(path, dirname(folder));
}

/**
 * At its first open, libsql starts a thread for each core, which only its remote databases use. It reads their number
 * from this variable, which no program that the host starts is to see.
 */
function withOneThread(binding: LibsqlBinding): LibsqlBinding {
  const { databaseOpen } = binding;
  binding.databaseOpen = (...parameters) => {
    binding.databaseOpen = databaseOpen;
    const own = process.env.TOKIO_WORKER_THREADS;
    process.env.TOKIO_WORKER_THREADS = "1";
    try {
      return databaseOpen(...parameters);
    } finally {
      if (own === undefined) delete process.env.TOKIO_WORKER_THREADS;
      else process.env.TOKIO_WORKER_THREADS = own;
    }
  };
  return binding;
}

export function loadLibsql(): LibsqlBinding {
  const target = `${process.platform}-${process.arch}`;
  let cause: unknown;
  for (const abi of ABIS[process.platform] ?? [""]) {
    try {
      const libsql = findInstalled("libsql", import.meta.dirname);
      const addon = { exports: {} as LibsqlBinding };
      process.dlopen(addon, findInstalled(`@libsql/${target}${abi}/index.node`, libsql));
      return withOneThread(addon.exports);
    } catch (error) {
      cause ??= error;
    }
  }
  throw new UserError(`SQLite for ${target} did not load. Install Capsule again, with its optional dependencies.`, {
    cause,
  });
}
