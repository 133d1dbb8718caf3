// A command that goes on over several lines is searched as the one line that its shell takes it for.
import type { Found } from "./values.ts";

/** As Bash, PowerShell and cmd write it, or as Bash's is in JSON. */
const CONTINUATION = /(?: ?\\\r?\n| [`^]\r?\n| ?\\\\(?:\\r)?\\n)[ \t]*/g;
const MARKS = ["\\\n", "\\\r", "`\n", "`\r", "^\n", "^\r", "\\\\\\"];

/** The places are those in the text as it was given. */
export function findAcrossLines(text: string, find: (text: string) => Found[]): Found[] {
  if (!MARKS.some((mark) => text.includes(mark))) return find(text);
  const joined = text.replace(CONTINUATION, " ");
  const removed = new Uint32Array(joined.length);
  let [from, count] = [0, 0];
  for (const { index, 0: continuation } of text.matchAll(CONTINUATION)) {
    const to = index - count + 1;
    removed.fill(count, from, to);
    [from, count] = [to, count + continuation.length - 1];
  }
  removed.fill(count, from);
  const across = find(joined).map(({ start, end, ...rest }) => ({
    ...rest,
    start: start + (removed[start] ?? 0),
    end: end + (removed[end - 1] ?? 0),
  }));
  // A value may also just end in a backslash, where no shell is meant.
  return [...find(text), ...across];
}
