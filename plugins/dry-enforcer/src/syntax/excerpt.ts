/** The part of a file that an edit touches, so that a check's cost follows the edit and not the file. */
export interface Excerpt {
  /** The changed lines, as offsets. */
  start: number;
  end: number;
  /** The top-level declarations around them, as far as the layout tells. */
  outerStart: number;
  outerEnd: number;
}

/** After a blank line, a line that is not indented and does not go on from the last. */
const DECLARATION_START = /\n\n(?=[\w@/#])(?!(?:else|elif|except|finally)\b)/g;

export function excerptsOf(before: string, after: string): { before: Excerpt; after: Excerpt } {
  const shorter = Math.min(before.length, after.length);
  let start = 0;
  while (start < shorter && before[start] === after[start]) start++;
  start = after.slice(0, start).lastIndexOf("\n") + 1;
  let tail = 0;
  while (tail < shorter - start && before[before.length - 1 - tail] === after[after.length - 1 - tail]) tail++;

  const cutAbove = [...after.slice(0, start).matchAll(DECLARATION_START)].at(-1)?.index ?? 0;
  const outerStart = isInsideText(after.slice(0, cutAbove)) ? 0 : cutAbove;
  const cutBelow = after.slice(after.length - tail).search(DECLARATION_START);
  const outerTail = cutBelow < 0 ? 0 : tail - cutBelow - 1;
  const of = ({ length }: string): Excerpt => ({ start, end: length - tail, outerStart, outerEnd: length - outerTail });
  return { before: of(before), after: of(after) };
}

/** Whether the code may end in a string or comment of several lines, where what looks like code is not. */
function isInsideText(code: string): boolean {
  const isOpen = (quote: string): boolean => code.split(quote).length % 2 === 0;
  return ["`", '"""', "'''"].some(isOpen) || code.lastIndexOf("/*") > code.lastIndexOf("*/") || code.includes('r#"');
}
