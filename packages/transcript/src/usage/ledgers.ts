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
  /** Takes the account of a file that was read. Once all of a ledger's files have been, the ledger is written. */
  add(account: Account): Promise<void>;
  /** Writes the other ledgers that have changed. False if any could not be written. */
  finish(current: Account[]): Promise<boolean>;
}

/** `deleted` are the saved accounts that have no file. */
export function ledgerWriter(
  files: TranscriptFile[],
  saved: Account[],
  deleted: Account[],
  claudeDir: string,
): LedgerWriter {
  const [unchanged, gone] = [new Set(saved), new Set(deleted)];
  const ledgerOf = ledgerFinder(claudeDir);
  // Only Claude Code's paths tell the ledger before the file is read.
  const told = new Map<string, string>();
  const unread = new Map<string, number>();
  for (const file of files) {
    if (readerOf(file.path) !== claudeReader) continue;
    const ledger = ledgerOf(file);
    told.set(file.path, ledger);
    unread.set(ledger, (unread.get(ledger) ?? 0) + 1);
  }
  const read = byLedger(deleted, claudeDir);
  let isWritable = true;

  async function write(ledger: string, accounts: Account[]): Promise<void> {
    if (!isWritable || accounts.every((account) => unchanged.has(account))) return;
    // Only what has no transcript left is worth the wait for the disk.
    isWritable = await save(ledger, accounts, { fsync: accounts.some((account) => gone.has(account)) });
  }

  return {
    async add(account) {
      const ledger = told.get(account.path);
      if (ledger === undefined) return;
      const accounts = addTo(read, ledger, account);
      unread.set(ledger, (unread.get(ledger) ?? 0) - 1);
      if (unread.get(ledger) === 0) await write(ledger, accounts);
    },
    async finish(current) {
      const ledgers = byLedger(deleted, claudeDir);
      for (const account of current) addTo(ledgers, told.get(account.path) ?? ledgerOf(account), account);
      for (const [ledger, accounts] of ledgers) if (unread.get(ledger) !== 0) await write(ledger, accounts);
      return isWritable;
    },
  };
}

export function byLedger(accounts: Account[], claudeDir: string): Map<string, Account[]> {
  const [ledgers, ledgerOf] = [new Map<string, Account[]>(), ledgerFinder(claudeDir)];
  for (const account of accounts) addTo(ledgers, ledgerOf(account), account);
  return ledgers;
}

function addTo(ledgers: Map<string, Account[]>, ledger: string, account: Account): Account[] {
  const accounts = ledgers.get(ledger) ?? [];
  accounts.push(account);
  ledgers.set(ledger, accounts);
  return accounts;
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
