import type { EditPreview } from "@capsule-hooks/sdk";
import type { Language } from "./languages.ts";
import { compare } from "./matching/compare.ts";
import { type Fingerprint, fingerprintOf, isSizeable } from "./matching/fingerprint.ts";
import { isWaived } from "./matching/waiver.ts";
import { excerptsOf } from "./syntax/excerpt.ts";
import { functionsIn, type SourceFunction } from "./syntax/functions.ts";

export interface Printed extends SourceFunction {
  fingerprint: Fingerprint;
}

/** What an edit does to a file's functions. */
export interface Change {
  /** Those that are new, and large enough to judge. */
  added: Printed[];
  /** The first and last lines, in the file as it is now, of those that the edit changes or removes. */
  replaced: { line: number; endLine: number }[];
}

/** With this much in common, a function that takes another's place is that function, edited. */
const SAME_FUNCTION = 0.5;

export async function changeOf(
  { before = "", after }: EditPreview,
  language: Language,
  minLines: number,
): Promise<Change> {
  const excerpts = excerptsOf(before, after);
  const fresh = await functionsIn(after, language, excerpts.after);
  const { start, end } = excerpts.after;
  const inserted = excerpts.before.end === start ? after.slice(start, end) : "";
  const isAllNew = inserted !== "" && fresh.every(({ text }) => inserted.includes(text) && !before.includes(text));
  const old = isAllNew || before === "" ? [] : await functionsIn(before, language, excerpts.before);
  const [written, replaced] = [without(fresh, old), without(old, fresh)];
  const oldSelves = replaced.map(withFingerprint);
  const sizeable = written.map(withFingerprint).filter((fn) => isSizeable(fn, minLines));
  const waived = written.filter((fn) => isWaived(fn.comments));
  const isEdit = (fn: Printed): boolean =>
    oldSelves.some((self) => compare(fn.fingerprint, self.fingerprint).score >= SAME_FUNCTION);
  return { added: sizeable.filter((fn) => !waived.some((outer) => encloses(outer, fn)) && !isEdit(fn)), replaced };
}

type Span = Change["replaced"][number];

export const encloses = (outer: Span, inner: Span): boolean =>
  outer.line <= inner.line && inner.endLine <= outer.endLine;

const withFingerprint = (fn: SourceFunction): Printed => ({ ...fn, fingerprint: fingerprintOf(fn) });

/** Each of `others` cancels one function with the same text. */
function without(functions: SourceFunction[], others: SourceFunction[]): SourceFunction[] {
  const counts = new Map<string, number>();
  for (const { text } of others) counts.set(text, (counts.get(text) ?? 0) + 1);
  return functions.filter(({ text }) => {
    const count = counts.get(text) ?? 0;
    counts.set(text, count - 1);
    return count <= 0;
  });
}
