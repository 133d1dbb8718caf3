// The archive's ledgers: which one an account belongs in, and when it is written.
import { join, sep } from "node:path";
import { crc32 } from "node:zlib";
import { claudeReader } from "../clients/claude/reader.ts";
import { READERS, readerOf } from "../clients/index.ts";
import type { Reader } from "../clients/reader.ts";
import { folderNameOf, MAX_FOLDER_NAME, type TranscriptFile } from "../sessions.ts";
import type { Account } from "./accounts.ts";
import { save } from "./saved.ts";

export const EXTENSION = ".accounts";

export const usageFolderOf = (claudeDir: string): string => join(claudeDir, "ch", "usage");
export const archiveOf = (claudeDir: string): string => join(usageFolderOf(claudeDir), "archive-v2");
export const ledgerFolderOf = (claudeDir: string, reader: Reader): string =>
  join(archiveOf(claudeDir), reader === claudeReader ? "" : reader.client);

interface LedgerWriter {
  /** Takes the account of each file, in the order of the files. */
  add(account: Account): Promise<void>;
  /** False if a ledger could not be written. */
  finish(): Promise<boolean>;
}

/** Writes each ledger that has changed, as soon as it is known to be complete. `deleted` are among `saved`. */
export function ledgerWriter(
  files: TranscriptFile[],
  saved: Account[],
  deleted: Account[],
  claudeDir: string,
): LedgerWriter {
  const [unchanged, gone] = [new Set(saved), new Set(deleted)];
  const [pending, ledgerOf] = [byLedger(deleted, claudeDir), ledgerFinder(claudeDir)];
  // Only Claude Code's paths tell the ledger before the file is read.
  const told = files.filter(({ path }) => readerOf(path) === claudeReader);
  const lastPaths = new Map(told.map((file) => [ledgerOf(file), file.path]));
  let isWritable = true;

  async function write(ledger: string): Promise<void> {
    const accounts = pending.get(ledger) ?? [];
    pending.delete(ledger);
    if (!isWritable || accounts.every((account) => unchanged.has(account))) return;
    // Only what has no transcript left is worth the wait for the disk.
    isWritable = await save(ledger, accounts, { fsync: accounts.some((account) => gone.has(account)) });
  }

  return {
    async add(account) {
      const ledger = ledgerOf(account);
      addTo(pending, ledger, account);
      if (lastPaths.get(ledger) === account.path) await write(ledger);
    },
    async finish() {
      for (const ledger of pending.keys()) await write(ledger);
      return isWritable;
    },
  };
}

export function byLedger(accounts: Account[], claudeDir: string): Map<string, Account[]> {
  const [ledgers, ledgerOf] = [new Map<string, Account[]>(), ledgerFinder(claudeDir)];
  for (const account of accounts) addTo(ledgers, ledgerOf(account), account);
  return ledgers;
}

function addTo(ledgers: Map<string, Account[]>, ledger: string, account: Account): void {
  if (!ledgers.has(ledger)) ledgers.set(ledger, []);
  ledgers.get(ledger)?.push(account);
}

function ledgerFinder(claudeDir: string): (account: Pick<Account, "path" | "cwd">) => string {
  const folders = new Map(READERS.map((reader) => [reader, ledgerFolderOf(claudeDir, reader)]));
  return ({ path, cwd }) => {
    const reader = readerOf(path);
    const name = reader === claudeReader ? projectFolderOf(path, claudeDir) : nameOfProject(cwd);
    return `${folders.get(reader)}${sep}${name ?? "_"}${EXTENSION}`;
  };
}

function projectFolderOf(path: string, claudeDir: string): string | undefined {
  // The path is another if Claude Code's folder has moved since.
  const inside = path.startsWith(claudeDir) ? path.slice(claudeDir.length) : path;
  return /[\\/]projects[\\/]([^\\/]+)[\\/]/.exec(inside)?.[1];
}

/** In the form of Claude Code's folders, so that one test finds a project's ledgers of every client. */
function nameOfProject(cwd: string | undefined): string | undefined {
  const name = cwd && folderNameOf(cwd);
  return name && name.length > MAX_FOLDER_NAME ? `${name.slice(0, MAX_FOLDER_NAME)}-${crc32(name)}` : name;
}
