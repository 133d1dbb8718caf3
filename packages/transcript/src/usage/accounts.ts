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
 * `onAccount` is given each in the order of the files, while other threads read on.
 */
export async function updateAccounts(
  files: TranscriptFile[],
  saved: Account[],
  options: ScanOptions,
  onAccount?: (account: Account) => Promise<void>,
): Promise<Account[]> {
  const olds = new Map(saved.map((account) => [account.path, account]));
  const stale = files.filter((file) => {
    const { bytes, modifiedAt, createdAt } = olds.get(file.path) ?? {};
    return bytes !== file.bytes || modifiedAt !== file.modifiedAt || createdAt !== file.createdAt;
  });
  const jobs = stale.map(({ path, bytes, createdAt }) => {
    const old = olds.get(path);
    const grew = old && old.bytes < bytes && old.createdAt === createdAt;
    return { path, resume: grew ? { offset: old.offset, checksum: old.checksum } : undefined };
  });
  const unread = stale.reduce((sum, { bytes }, index) => sum + bytes - (jobs[index]?.resume?.offset ?? 0), 0);
  const scanAt = startScans(jobs, unread, options.worker);

  const accounts: Account[] = [];
  let done = 0;
  for (const file of files) {
    let account = olds.get(file.path) as Account;
    if (file === stale[done]) {
      options.onProgress?.(done, jobs.length);
      account = accountOf(file, await scanAt(done++), account);
    }
    accounts.push(account);
    await onAccount?.(account);
  }
  return accounts;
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
