import type { TranscriptFile } from "../sessions.ts";
import { startScans } from "./parallel.ts";
import { GONE, type Scan } from "./scan.ts";

/** All that usage needs from one transcript. An id may repeat in `charges`. */
export type Account = TranscriptFile & Omit<Scan, "resumed">;

export interface ScanOptions {
  /** A script that imports `@capsule-hooks/transcript/usage-worker`. With it, long scans use several cores. */
  worker?: URL;
  onProgress?(filesDone: number, files: number): void;
}

/**
 * Brings the accounts up to date with the files, reading only what is new.
 * `onRead` is given each that had to be read, in the order of the files, while other threads read on.
 */
export async function updateAccounts(
  files: TranscriptFile[],
  saved: Account[],
  options: ScanOptions,
  onRead?: (account: Account) => Promise<void>,
): Promise<Account[]> {
  const accounts = new Map(saved.map((account) => [account.path, account]));
  const stale = files.filter((file) => {
    const { bytes, modifiedAt, createdAt } = accounts.get(file.path) ?? {};
    return bytes !== file.bytes || modifiedAt !== file.modifiedAt || createdAt !== file.createdAt;
  });
  const jobs = stale.map(({ path, bytes, createdAt }) => {
    const old = accounts.get(path);
    const grew = old && old.bytes < bytes && old.createdAt === createdAt;
    return { path, resume: grew ? { offset: old.offset, checksum: old.checksum } : undefined };
  });
  const unread = stale.reduce((sum, { bytes }, index) => sum + bytes - (jobs[index]?.resume?.offset ?? 0), 0);
  const scanAt = startScans(jobs, unread, options.worker);

  for (const [index, file] of stale.entries()) {
    options.onProgress?.(index, jobs.length);
    const account = accountOf(file, await scanAt(index), accounts.get(file.path));
    accounts.set(file.path, account);
    await onRead?.(account);
  }
  return files.map(({ path }) => accounts.get(path) as Account);
}

function accountOf({ path, bytes, modifiedAt, createdAt }: TranscriptFile, scan: Scan, saved?: Account): Account {
  const { offset, checksum } = scan;
  // A transcript that was deleted while it was being read is remembered as it was.
  if (checksum === GONE && saved) return saved;
  const old = scan.resumed ? saved : undefined;
  const charges = old ? old.charges.concat(scan.charges) : scan.charges;
  const cwd = old?.cwd ?? scan.cwd;
  const sessionId = old?.sessionId ?? scan.sessionId;
  const clientCost = scan.clientCost ?? old?.clientCost;
  return { path, bytes, modifiedAt, createdAt, offset, checksum, cwd, sessionId, clientCost, charges };
}
