// `ch recall`: notes and history in one list.
import { clean, type Note, readNotes } from "@capsule-hooks/memory";
import {
  exchangeHolding,
  type HistoryHit,
  latestHistory,
  queryTerms,
  readHistory,
  searchHistory,
} from "@capsule-hooks/memory/internal/history";
import { type CommandContext, type Context, UserError } from "@capsule-hooks/sdk";
import { syncIfChanged } from "../document/changed.ts";
import { catchUpHistory } from "../history/indexing.ts";
import type { Options } from "../options.ts";
import { describeExchange, describeHit, describeNote, hitJson, noteJson } from "./describe.ts";
import { type Filter, type FilterFlags, filterOf } from "./filter.ts";

const MAX_RESULTS = 10_000;
const DEFAULT_RESULTS = { search: 10, list: 100 };
/** How a note that holds some share of the query compares with a passage. A discovery was written down to be found. */
const STANDING = { discovery: 1.3, summary: 0.7 };

export interface RecallInput extends FilterFlags {
  query: string;
  limit?: string;
  json?: boolean;
  /** The id of a passage, whose whole exchange is wanted. */
  show?: string;
}

type Found = Note | HistoryHit;

const isNote = (found: Found): found is Note => "category" in found;

export async function recall(input: RecallInput, ctx: Context | CommandContext, options: Options): Promise<string> {
  const text = input.show === undefined ? await list(input, ctx, options) : await show(input.show, input, ctx, options);
  if (ctx.session.id && !input.json) ctx.log.countSent(text.length);
  return text;
}

async function list(input: RecallInput, ctx: Context | CommandContext, options: Options): Promise<string> {
  const query = input.query.trim();
  const given = input.limit ?? String(DEFAULT_RESULTS[query ? "search" : "list"]);
  if (!/^[1-9]\d*$/.test(given)) throw new UserError(`The limit "${given}" is not a count. Use 1 or more.`);
  const limit = Math.min(Number(given), MAX_RESULTS);
  const isFiltered = [input.since, input.until, input.file, input.kind].some((flag) => flag !== undefined);
  const filter = filterOf(input, ctx.projectRoot, "cwd" in ctx ? ctx.cwd : ctx.projectRoot);
  await syncIfChanged(ctx, options);
  await tryCatchingUp(ctx, options);
  if (!options.history || !(query || isFiltered)) filter.history = undefined;

  const found = query
    ? await search(query, filter, isFiltered ? MAX_RESULTS : limit, limit, ctx)
    : await latest(filter, limit + 1, ctx);
  const shown = found.slice(0, limit);
  if (input.json)
    return JSON.stringify(
      shown.map((each) => (isNote(each) ? noteJson(each) : hitJson(each))),
      null,
      2,
    );
  if (shown.length === 0)
    return query || isFiltered
      ? "No notes match."
      : 'There are no notes yet. "ch recall <words>" searches past sessions too.';
  const words = queryTerms(query).flatMap(({ forms }) => forms);
  return [
    ...shown.map((each) => (isNote(each) ? describeNote(each) : describeHit(each, words))),
    ...(!query && found.length > limit ? [`These are the latest ${limit}. --limit shows more.`] : []),
    ...(shown.every(isNote) ? [] : ['"ch recall --show <id>" prints the whole exchange around a quotation.']),
  ].join("\n");
}

/** On a disk that cannot be written, what is indexed can still be searched. */
async function tryCatchingUp(ctx: Context | CommandContext, options: Options): Promise<void> {
  try {
    await catchUpHistory(ctx, options);
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    ctx.log.warn(`The latest sessions were not indexed. ${error.message}`);
  }
}

/** Each list keeps its own order. They are merged by how much of the query each entry holds. */
async function search(
  query: string,
  { history: filter, passes }: Filter,
  notesLimit: number,
  limit: number,
  ctx: Context,
): Promise<Found[]> {
  const notes = passes ? (await readNotes(ctx)).matches(query, notesLimit).filter(({ note }) => passes(note)) : [];
  const history = filter && (await readHistory(ctx));
  const hits = filter && history ? searchHistory(history, query, limit, filter) : [];
  const found: Found[] = [];
  for (const { hit, share } of hits) {
    const weaker = notes.findIndex((each) => each.share * STANDING[each.note.kind] < share);
    found.push(...notes.splice(0, weaker < 0 ? notes.length : weaker).map(({ note }) => note), hit);
  }
  return [...found, ...notes.map(({ note }) => note)];
}

async function latest(
  { history: filter, passes, listsSummaries }: Filter,
  limit: number,
  ctx: Context,
): Promise<Found[]> {
  const reader = passes && (await readNotes(ctx));
  const summaries = reader && listsSummaries ? reader.summaries(MAX_RESULTS) : [];
  const notes = reader ? [...reader.discoveries({ limit: MAX_RESULTS }), ...summaries].filter(passes) : [];
  const history = filter && (await readHistory(ctx));
  const hits = filter && history ? latestHistory(history, limit, filter) : [];
  return [...notes, ...hits].sort((a, b) => b.at - a.at);
}

async function show(given: string, { json }: RecallInput, ctx: Context, options: Options): Promise<string> {
  const id = given.trim().toLowerCase();
  await tryCatchingUp(ctx, options);
  const [note] = (await readNotes(ctx)).byIds([id]);
  if (note) return json ? JSON.stringify([noteJson(note)], null, 2) : describeNote(note);
  const history = options.history ? await readHistory(ctx) : undefined;
  const exchange = history && exchangeHolding(history, id);
  if (!exchange)
    throw new UserError(`No note or passage has the id "${clean(id, 40)}". "ch recall <query>" shows the ids.`);
  const { passages, ...files } = exchange;
  return json
    ? JSON.stringify(
        passages.map((passage) => hitJson({ ...passage, ...files })),
        null,
        2,
      )
    : describeExchange(exchange);
}
