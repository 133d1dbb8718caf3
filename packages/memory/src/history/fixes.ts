// What history has to say when an error comes again: what followed it the last time.
import { errorTextOf, signatureOf } from "./errors.ts";
import type { Quote } from "./quotes.ts";
import { exchangeOf, keysOfSession, sessionOf } from "./schema.ts";
import type { KeptPassage, PassageTable } from "./table.ts";

/** How far after an error its fix is looked for, in passages. */
const FIX_REACH = 40;
const MAX_STEPS = 3;

const EXPLAINS =
  /\b(?:fixed|resolved|solved|the (?:fix|cause|problem|issue) (?:is|was)|caused by|because|(?:works|pass(?:es)?) now|now (?:works|pass))/i;

/** What ended the same error in another session. Nothing if it is new, or was never seen to end. */
export function quoteOfFix(history: PassageTable, output: string, sessionId: string): Quote | undefined {
  const signature = signatureOf(errorTextOf(output));
  if (!signature) return undefined;
  const excluded = history.lineageOf(sessionId);
  const sql = "SELECT key FROM passages WHERE signature = ? ORDER BY key DESC LIMIT 20";
  for (const { key } of history.db.all<{ key: number }>(sql, signature)) {
    const quote = excluded.includes(sessionOf(key)) ? undefined : fixAfter(history, key, signature);
    if (quote) return quote;
  }
  return undefined;
}

function fixAfter(history: PassageTable, key: number, signature: string): Quote | undefined {
  const range = [key - 1, keysOfSession(sessionOf(key))[1], FIX_REACH];
  const [failed, error, ...later] = history.select("WHERE key BETWEEN ? AND ? ORDER BY key LIMIT ?", ...range);
  if (failed?.kind !== "command" || !error) return undefined;
  const hasPassed = (step: KeptPassage, at: number): boolean =>
    step.kind === "command" && later[at + 1]?.kind !== "error";
  const passed = later.find((step, at) => hasPassed(step, at) && step.text.includes(failed.text));
  const exchange = exchangeOf((passed ?? error).key);
  const stretch = later.filter((step) => exchangeOf(step.key) <= exchange);
  if (stretch.some(({ kind, text }) => kind === "error" && signatureOf(text) === signature)) return undefined;

  const answers = stretch.filter(({ kind }) => kind === "answer");
  const explanation = answers.findLast(({ text }) => EXPLAINS.test(text));
  const ran = stretch
    .filter((step, at) => hasPassed(step, at) && step.key <= (passed?.key ?? step.key) && step.text !== failed.text)
    .map(({ text }) => text);
  const changes = "SELECT path FROM files WHERE exchange = ? AND role = 'changed' LIMIT ?";
  const changed = history.db.all<{ path: string }>(changes, exchange, MAX_STEPS).map(({ path }) => path);
  // A retry that passes teaches nothing.
  if (!explanation && !(passed && ran.length + changed.length > 0)) return undefined;
  const answered = (explanation ?? answers[0])?.text;
  const { outdated } = history.filesOf(exchange);
  const about = ["fix", "cause", "resolved"];
  return {
    id: error.id,
    client: error.client,
    at: error.at,
    outdated,
    answered,
    ran: ran.slice(-MAX_STEPS),
    changed,
    about,
  };
}
