// When a text is put before the agent unasked. A missed one costs less than a stream of idle ones.
import type { QueryTerm, Subject } from "./query.ts";

/** Among few texts every word is rare, so this many are imagined beside them. */
const IMAGINED_TEXTS = 100;
/** A term in this share of the texts, or less, is as rare as can be. */
const RARE_SHARE = 0.01;

// These were chosen on the tuning half of the benchmark.
/** A prompt with the evidence E needs `SCALE * E ** POWER` of it in a text. */
const [SCALE, POWER] = [0.8, 0.7];
/** The least evidence in any case: more than two common words have. */
const LEAST = 0.75;
/** For a text that holds all of a prompt's terms, it is enough that they are more than one common word. */
const LEAST_OF_ALL = 0.6;
/** The share of a prompt's evidence that a lone word must have. */
const LONE_SHARE = 0.6;
/** The bar is lowered to this for a prompt that asks about earlier work. */
const LOOKING_BACK = 0.6;
/** Among fewer texts than `size`, a shared word is less likely to be chance, and the bar sinks, down to `floor`. */
const CROWD = { size: 1000, power: 1.3, floor: 0.4 };

/** What it shows that a text holds the term, when `holding` of `total` texts do. */
export function evidenceOf({ weight }: QueryTerm, holding: number, total: number): number {
  if (holding === 0) return weight;
  const rarity = Math.log(1 + (total + IMAGINED_TEXTS) / holding) / Math.log(1 + 1 / RARE_SHARE);
  return weight * Math.min(1, rarity);
}

/**
 * Whether a text bears on a prompt, given the evidence of each term that it holds and that of the `whole` prompt.
 * A longer prompt needs more, though a smaller share, since it also says what to do and how.
 */
export function bearsOn(subject: Subject, held: readonly number[], whole: number, total: number): boolean {
  const { terms, looksBack, looksAway } = subject;
  const holdsAll = held.length === terms.length;
  if (holdsAll && sumOf(terms.map(({ weight }) => weight)) < LEAST_OF_ALL) return false;
  const crowding = Math.min(1, Math.max(CROWD.floor, (Math.log(total) / Math.log(CROWD.size)) ** CROWD.power));
  const bar = Math.max(SCALE * whole ** POWER, held.length === 1 ? LONE_SHARE * whole : 0);
  const needed = Math.max(bar * crowding, holdsAll ? 0 : LEAST);
  const sum = sumOf(held);
  if (sum < needed && !(sum / LOOKING_BACK >= needed && looksBack?.())) return false;
  // A text that shares one word with a question about the world mostly has it in another sense.
  return held.length > 1 || holdsAll || !looksAway?.();
}

export const sumOf = (numbers: readonly number[]): number => numbers.reduce((sum, each) => sum + each, 0);
