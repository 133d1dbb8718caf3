/** Splits names as well as prose: `parseHTTPHeader` gives `parse`, `http` and `header`. */
export function wordsOf(text: string): string[] {
  const words = text.match(/\p{Lu}+(?!\p{Ll})|\p{Lu}?\p{Ll}+|\p{Lo}+|\d+/gu) ?? [];
  return words.map((word) => word.toLowerCase());
}
