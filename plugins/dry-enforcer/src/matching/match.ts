import type { Entry } from "../catalog/catalog.ts";
import { compare, type Likeness } from "./compare.ts";
import type { Fingerprint } from "./fingerprint.ts";

export interface Match extends Likeness {
  entry: Entry;
}

/** The closest of the candidates. Among copies, one that can be imported is the most use. */
export function bestMatch(fingerprint: Fingerprint, candidates: readonly Entry[]): Match | undefined {
  const rank = ({ verdict, score, entry }: Match): number =>
    (verdict === "copy" ? 2 : 0) + score + (entry.exported ? 0.002 : 0) - (entry.waived ? 0.001 : 0);
  return candidates
    .map((entry) => ({ ...compare(fingerprint, entry.fingerprint), entry }))
    .filter(({ verdict }) => verdict !== "different")
    .sort((a, b) => rank(b) - rank(a))[0];
}

type Declared = Pick<Entry, "name" | "signature">;

/** For two functions of one file. */
export const isOverload = (a: Declared, b: Declared): boolean => a.name === b.name && a.signature !== b.signature;
