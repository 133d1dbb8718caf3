// The terms that a query or a prompt is searched by.
import { firstMatchOf } from "@capsule-hooks/text/internal";
import { isUnspaced, type Term, termsOf } from "./terms.ts";
import { formsOf, isCommon, isEveryday, isFiller } from "./words.ts";

const MAX_TERMS = 24;
const MAX_LENGTH = 4000;

export interface QueryTerm extends Term {
  /** Any of these counts as the term. */
  forms: string[];
  /** How much it says about the subject, before anything is known of the texts searched. An unusual word has 1. */
  weight: number;
}

const WEIGHTS = { compound: 1.2, unusual: 1, common: 0.35, part: 0.4, pair: 0.5 };

const isNumber = (text: string): boolean => [...text].every((digit) => "0123456789".includes(digit));

const termsIn = (text: string): Term[] => termsOf(text.slice(0, MAX_LENGTH));

function weighed(terms: Term[]): QueryTerm[] {
  const parts = new Set(
    terms.flatMap(({ compound, words }) => (compound ? words.map((word) => word.toLowerCase()) : [])),
  );
  const weightOf = ({ text, compound, words }: Term): number => {
    // Such as "read-only" or "e.g", which is no name.
    if (compound) return words.length === 2 && text.length < 4 ? WEIGHTS.common : WEIGHTS.compound;
    if (isUnspaced(text)) return WEIGHTS.pair;
    return (isCommon(text) || isNumber(text) ? WEIGHTS.common : WEIGHTS.unusual) * (parts.has(text) ? WEIGHTS.part : 1);
  };
  const all = terms.map((term) => ({ ...term, forms: [term.text], weight: weightOf(term) }));
  const kept = new Set(all.toSorted((a, b) => b.weight - a.weight).slice(0, MAX_TERMS));
  return all.filter((term) => kept.has(term)).map((term) => ({ ...term, forms: formsOf(term.text) }));
}

/** The terms of a search, in its order. Filler counts only when there is nothing else. */
export function queryTerms(query: string): QueryTerm[] {
  const all = termsIn(query);
  const telling = all.filter(({ text }) => !isFiller(text));
  return weighed(telling.length > 0 ? telling : all);
}

const isTelling = ({ text }: Term): boolean =>
  text.length > 1 && !isFiller(text) && !isEveryday(text) && !(text.length === 2 && isNumber(text));

/** What a prompt is about. Each of its two questions costs a pattern's compiling, so ask only when it decides. */
export interface Subject {
  terms: QueryTerm[];
  /** It asks about earlier work, as "why did we…" and "…again" do. */
  looksBack?(): boolean;
  /** It asks about the world, as "what is a…" does, and mentions nothing of the project's. */
  looksAway?(): boolean;
}

const LOOKS_BACK =
  /\b(?:(?:did|had|have|were|why (?:do|are))(?:n['’]?t)? (?:we|you|i)|we (?:did|had|decided|chose|agreed|discussed|talked)|wh(?:at|y|ere|ich) (?:was|were)|again|last (?:time|week|month|session)|earlier|previously|yesterday|remember|remind)\b/g;

const LOOKS_AWAY =
  /^(?:explain|describe|define|teach me|recommend|suggest|(?:what(?:['’]s| is)|(?:tell|give) me) an?|write (?:me )?an? (?:\w+ )?(?:poem|haiku|limerick|story|song|joke|essay))\b(?!.*\b(?:the|our|we|my|this|here)\b)/gs;

function testOnce(pattern: RegExp, text: string): () => boolean {
  let result: boolean | undefined;
  return () => (result ??= firstMatchOf(pattern, text) !== undefined);
}

/** Notes and history are each searched for the same prompt. */
let latest: { start: string; subject: Subject } | undefined;

export function subjectOf(prompt: string): Subject {
  const start = prompt.slice(0, MAX_LENGTH);
  if (latest?.start === start) return latest.subject;
  const terms = weighed(termsIn(start).filter(isTelling));
  // A pattern that ignores case is far slower to compile.
  const lower = start.toLowerCase();
  latest = {
    start,
    subject: { terms, looksBack: testOnce(LOOKS_BACK, lower), looksAway: testOnce(LOOKS_AWAY, lower) },
  };
  return latest.subject;
}

/** False for a prompt such as "yes, go on", which no note can bear on. */
export const hasSubject = (prompt: string): boolean => subjectOf(prompt).terms.length > 0;
