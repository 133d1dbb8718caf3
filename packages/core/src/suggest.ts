import { distance } from "fastest-levenshtein";

const folded = (text: string): string => text.toLowerCase().replace(/[-_\s]/g, "");

/** The candidate that the word is probably a slip for. */
export function nearest(word: string, candidates: readonly string[]): string | undefined {
  const typed = folded(word);
  const tolerance = typed.length < 6 ? 2 : 3;
  const [best] = candidates
    .map((candidate) => ({ candidate, edits: distance(typed, folded(candidate)) }))
    .filter(
      ({ candidate, edits }) => (edits <= tolerance && edits < typed.length) || typed.startsWith(folded(candidate)),
    )
    .sort((a, b) => a.edits - b.edits);
  return best?.candidate;
}

export function didYouMean(word: string, candidates: readonly string[]): string {
  const match = nearest(word, candidates);
  if (match) return `Did you mean "${match}"?`;
  return candidates.length > 0 ? `Use one of: ${candidates.join(", ")}.` : "Remove it.";
}
