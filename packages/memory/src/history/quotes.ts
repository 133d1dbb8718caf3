// What history has to say unasked: about a prompt or a file. It quotes only the user and the agent, and never
// what a tool printed.
import { basename } from "node:path";
import { subjectOf } from "../search/query.ts";
import { exchangesBearingOn } from "./bearing.ts";
import { isPasted, isProse } from "./passage.ts";
import { exchangeOf, keysOfExchange, sessionOf } from "./schema.ts";
import type { KeptPassage, PassageTable } from "./table.ts";

/** An exchange in brief. */
export interface Quote {
  /** Its first passage, which stands for it. */
  id: string;
  /** The client that it was said in. */
  client: string;
  at: number;
  outdated: boolean;
  asked?: string;
  answered?: string;
  /** What the agent ran and changed. */
  ran?: string[];
  changed?: string[];
  /** The words that it was chosen for. */
  about: string[];
}

const LATEST = 3;

/** Lazily, since each costs a look at its files. */
export function* quotesForPrompt(history: PassageTable, prompt: string, sessionId: string): Generator<Quote> {
  const subject = subjectOf(prompt);
  const about = subject.terms.flatMap(({ forms }) => forms);
  for (const { exchange, keys } of exchangesBearingOn(history.db, subject, history.lineageOf(sessionId))) {
    const passages = history.exchange(exchange);
    const holding = keys.flatMap((key) => passages.filter((passage) => passage.key === key));
    yield* quoteOf(history, passages, holding, about);
  }
}

/** The latest exchange that spoke of the file, or else the latest that changed it. */
export function quotesAboutFile(history: PassageTable, path: string, sessionId: string): Quote[] {
  const excluded = history.lineageOf(sessionId);
  const name = basename(path);
  const sql = "SELECT exchange FROM files WHERE path = ? AND role != 'read' ORDER BY exchange DESC LIMIT 50";
  const exchanges = history.db
    .all<{ exchange: number }>(sql, path)
    .filter(({ exchange }) => !excluded.includes(sessionOf(keysOfExchange(exchange)[0])))
    .slice(0, LATEST)
    .map(({ exchange }) => history.exchange(exchange));
  const naming = (passage: KeptPassage, index: number, all: KeptPassage[]): boolean =>
    isProse(passage) && !isPasted(all, index) && passage.text.includes(name);
  const passages = exchanges.find((each) => each.some(naming)) ?? exchanges[0] ?? [];
  return quoteOf(history, passages, passages.filter(naming).reverse(), [name]);
}

function quoteOf(history: PassageTable, passages: KeptPassage[], best: KeptPassage[], about: string[]): Quote[] {
  const [first] = passages;
  const asked = [...best.slice(0, 1), ...passages].find(({ kind }) => kind === "prompt");
  const answered = best.find(({ kind }) => kind === "answer") ?? closingAnswer(passages);
  if (!first || !passages.some(isProse)) return [];
  const { outdated } = history.filesOf(exchangeOf(first.key));
  return [
    { id: first.id, client: first.client, at: first.at, outdated, asked: asked?.text, answered: answered?.text, about },
  ];
}

/** The start of the last message. */
function closingAnswer(passages: KeptPassage[]): KeptPassage | undefined {
  const answers = passages.filter(({ kind }) => kind === "answer");
  return answers.find(({ at }) => at === answers.at(-1)?.at);
}
