// Usage that outlives its transcripts. The archive has a file of accounts for each client and project.
import { existsSync, renameSync } from "node:fs";
import { basename, join, sep } from "node:path";
import { crc32 } from "node:zlib";
import { entriesIn, orNothing, removeQuietly, stampOf } from "@capsule-hooks/files/internal";
import { readerOf } from "../clients/index.ts";
import type { Homes, Reader } from "../clients/reader.ts";
import { isFolderOfProject, type TranscriptFile } from "../sessions.ts";
import { type Account, type ScanOptions, updateAccounts } from "./accounts.ts";
import { readFirstIndex } from "./first-index.ts";
import { archiveOf, byLedger, EXTENSION, ledgerFolderOf, ledgerWriter, usageFolderOf } from "./ledgers.ts";
import { type OwnPrices, readOwnPrices } from "./own-prices.ts";
import { preparePrice } from "./prices.ts";
import { sessionFiles, stampOfRows, withoutNamesakes } from "./read.ts";
import { rowsOf } from "./rows.ts";
import { loadSaved, save } from "./saved.ts";
import { tally } from "./tally.ts";
import type { Spend, UsageRow } from "./totals.ts";

export interface ArchiveQuery extends ScanOptions, Homes {
  /** Whose usage it is. */
  reader: Reader;
  /** Without it, every project is covered. */
  project?: string;
  warn(message: string): void;
}

/** Where the accounts of ended sessions wait to be filed. */
const inboxOf = (claudeDir: string): string => join(archiveOf(claudeDir), "ended");

/** A folder for indexes that can be made again. */
export const usageCacheOf = (claudeDir: string): string => join(usageFolderOf(claudeDir), "cache");

const filesIn = (folder: string, extension: string): string[] =>
  entriesIn(folder).flatMap(({ name }) => (name.endsWith(extension) ? join(folder, name) : []));

/** Keeps a session's usage. It reads no other session and no archive, so that a hook can afford it. */
export async function archiveSession(homes: Homes, sessionPath: string): Promise<void> {
  if (!sessionPath.startsWith(readerOf(sessionPath).folder(homes) + sep)) return;
  const accounts = await updateAccounts(sessionFiles(sessionPath), [], {});
  if (accounts.some(({ charges }) => charges.length > 0)) {
    await save(join(inboxOf(homes.claudeDir), basename(sessionPath, ".jsonl") + EXTENSION), accounts);
  }
}

/** Every request that is on record, whether or not its transcript is still there. */
export async function archivedSpends(query: ArchiveQuery): Promise<Spend[]> {
  await fileLooseAccounts(query);
  return spendsIn(query.reader.files(query, query.project), readOwnPrices(query.claudeDir), query);
}

/** The same as rows, which a repeat takes from a cache. */
export async function archivedRows(query: ArchiveQuery): Promise<UsageRow[]> {
  const { claudeDir, project, reader } = query;
  await fileLooseAccounts(query);
  const [files, prices] = [reader.files(query, project), readOwnPrices(claudeDir)];
  const cache = join(usageCacheOf(claudeDir), `${crc32(`${reader.client} ${project}`).toString(16)}.archived`);
  const ofFiles = stampOfRows(files, prices);
  const stamp = (): string => {
    const ledgers = ledgersOf(query).map((file) => stampOf(file));
    return `${ofFiles},${crc32(ledgers.join())}`;
  };
  const unchanged = loadSaved<UsageRow[]>(cache, { stamp: stamp() });
  if (unchanged) return unchanged;
  const rows = rowsOf(await spendsIn(files, prices, query));
  if (rows.length > 0) await save(cache, rows, { stamp: stamp() });
  return rows;
}

async function spendsIn(files: TranscriptFile[], prices: OwnPrices, query: ArchiveQuery): Promise<Spend[]> {
  const saved = ledgersOf(query).flatMap((ledger) => readLedger(ledger, query));
  const paths = new Set(files.map(({ path }) => path));
  const deleted = saved.filter(({ path }) => !paths.has(path));
  const writer = ledgerWriter(files, saved, deleted, query.claudeDir);
  const current = await updateAccounts(files, saved, query, async (account) => {
    // Both would otherwise be done at the end, with the other threads idle.
    await preparePrice(account.charges[0]?.[1], prices);
    await writer.add(account);
  });
  if (!(await writer.finish(current)))
    query.warn(`This usage was not archived. Check that ${archiveOf(query.claudeDir)} is writable and has space.`);
  return withoutNamesakes(await tally([...deleted, ...current], prices), query.project);
}

/** The archive's files that a query covers. */
function ledgersOf({ claudeDir, project, reader }: ArchiveQuery): string[] {
  const all = filesIn(ledgerFolderOf(claudeDir, reader), EXTENSION);
  const isOwn = project === undefined ? () => true : isFolderOfProject(project);
  return all.filter((ledger) => isOwn(basename(ledger, EXTENSION)));
}

function readLedger(file: string, { warn }: ArchiveQuery): Account[] {
  const accounts = loadSaved<Account[]>(file);
  if (accounts || !existsSync(file)) return accounts ?? [];
  const aside = `${file}.damaged-${Date.now()}`;
  orNothing(() => renameSync(file, aside));
  warn(`A damaged part of the usage archive was set aside as ${aside}. Only its deleted transcripts are not counted.`);
  return [];
}

/** Moves the accounts of ended sessions, and those in the index of version 0.1.0, into their ledgers. */
async function fileLooseAccounts(query: ArchiveQuery): Promise<void> {
  const folder = usageFolderOf(query.claudeDir);
  const [former, ended] = [filesIn(folder, ".files"), filesIn(inboxOf(query.claudeDir), EXTENSION)];
  const loose = [...former.flatMap(readFirstIndex), ...ended.flatMap((file) => readLedger(file, query))];
  for (const [ledger, accounts] of byLedger(loose, query.claudeDir)) {
    // Of two accounts of one transcript, the later stands.
    const ordered = [...accounts, ...readLedger(ledger, query)].sort((a, b) => a.modifiedAt - b.modifiedAt);
    const merged = new Map(ordered.map((account) => [account.path, account]));
    if (!(await save(ledger, [...merged.values()], { fsync: true }))) return;
  }
  for (const file of [...former, ...ended, ...filesIn(folder, ".rows")]) removeQuietly(file);
}
