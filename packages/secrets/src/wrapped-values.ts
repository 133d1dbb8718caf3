// A value that starts on the line below its name. Mostly something else starts there, so each form is held to its syntax.
import { lengthAt } from "./values.ts";

export interface Wrapped {
  start: number;
  /** Its first line or string, by which it is judged. */
  value: string;
  /** False for a bare word, which may be a name in code. */
  quoted: boolean;
  /** Where all of it ends. Finding that takes as long as the value is, so ask only of a secret. */
  end(): number;
}

const OPENER =
  /(?:([|>][+\d-]{0,2})|("""|'''|`)|<<[-~]?["']?(\w{1,40})["']?|\(|)(?:[ \t]{1,80}#[^\n]{0,200}|[ \t]{0,80})\r?\n/y;
/** The line numbers of `cat -n`, `grep -n` and the Read tool. */
const NUMBER = /^(?: {0,8}\d{1,7}[\t→]|(?:[\w./-]{1,120}[:-])?\d{1,7}[:-](?=[ \r]|$|[a-z_-]+:))/i;
const KEY_AT_START = /^[ \t+>#-]*(?=["']?$)/;
const KEY_IN_OBJECT = /[{,(]\s*["']?$/;
const STRING = /^(["'`])((?:(?!\1)[^\\]|\\.){1,4096})\1(?!\s*[:|=]|\s+in\b|\.\w)/;
const FURTHER_STRINGS = /(?:["'][ +.]{0,4}\r?\n[ \t+.]{0,80}["'][^\s"']{1,4096}(?=["'](?!:))){0,100}/y;
const BARE_WORD = /^(?![-#&*!])\S{0,4096}[^\s:;,)](?=(?: +#.*)?$)/;
/** What formatters wrap is mostly a message about the secret. As a constant, its `\p` would slow every hook's start. */
const isSentence = (value: string): boolean => /^\p{Lu}\p{Ll}*(?: \S+){2}/u.test(value);
const MAX_MARGIN = 200;

interface Line {
  indent: number;
  /** Without its margin, indent and line end. */
  text: string;
  start: number;
}

/** The lines that are not blank. `isMarked` is for those that may start with the mark of a diff, comment or quotation. */
function* linesFrom(text: string, from: number, isMarked: boolean): Generator<Line, undefined> {
  for (let at = from; at < text.length; ) {
    const end = text.indexOf("\n", at) + 1 || text.length;
    const whole = text.slice(at, end).trimEnd();
    const line = whole.replace(NUMBER, "");
    const body = (isMarked ? line.replace(/^[+>#-](?=\s|$)/, "") : line).trimStart();
    if (body) yield { indent: line.length - body.length, text: body, start: at + whole.length - body.length };
    at = end;
  }
}

/** `at` is just past the `:` or `=` that follows the name. */
export function valueBelow(text: string, nameStart: number, separator: string, at: number): Wrapped | undefined {
  OPENER.lastIndex = at;
  const [opener, block, quotes, delimiter] = OPENER.exec(text) ?? [];
  if (opener === undefined) return undefined;
  const near = text.slice(Math.max(0, nameStart - MAX_MARGIN), nameStart);
  const before = near.slice(near.lastIndexOf("\n") + 1).replace(NUMBER, "");
  const column = KEY_AT_START.exec(before)?.[0].length;
  const indent = column ?? before.length - before.trimStart().length;
  const lines = linesFrom(text, at + opener.length, indent > 0);
  const first = lines.next().value;
  if (!first) return undefined;

  const isKey = separator === ":";
  const closer = quotes ?? delimiter;
  if (closer) return closed(text, first, closer);
  if (block) return isKey && first.indent > indent ? indented(first, lines, indent) : undefined;
  // Other colons end an `if`, a `case` or a sentence.
  if (isKey ? column === undefined && !KEY_IN_OBJECT.test(before) : /\btype $/.test(before)) return undefined;
  const string = STRING.exec(first.text)?.[2];
  if (string) return wrapped(first.start + 1, string, true, (end) => end + lengthAt(text, end, FURTHER_STRINGS));
  const word = isKey && column !== undefined && first.indent > indent ? BARE_WORD.exec(first.text)?.[0] : undefined;
  // With more below it, the word starts a list or some output.
  const isAlone = word && (lines.next().value?.indent ?? 0) <= indent;
  return isAlone ? wrapped(first.start, word, false, (end) => end) : undefined;
}

function wrapped(start: number, value: string, quoted: boolean, endFrom: (end: number) => number): Wrapped | undefined {
  return isSentence(value) ? undefined : { start, value, quoted, end: () => endFrom(start + value.length) };
}

/** A block of YAML. */
const indented = (first: Line, rest: Iterable<Line>, indent: number): Wrapped | undefined =>
  wrapped(first.start, first.text, true, (firstEnd) => {
    let end = firstEnd;
    for (const line of rest) {
      if (line.indent <= indent) break;
      end = line.start + line.text.length;
    }
    return end;
  });

const MAX_CLOSED_LENGTH = 8192;

/** A here-document, or a string of several lines. */
function closed(text: string, { start, text: line }: Line, closer: string): Wrapped | undefined {
  const rest = text.slice(start, start + MAX_CLOSED_LENGTH);
  const [value = ""] = line.split(closer, 1);
  // In Markdown, a backtick at the end of a line closes a span.
  if (!value || (closer === "`" && !/^\S+\s*`[;,)]/.test(rest.slice(0, 300)))) return undefined;
  return wrapped(start, value, true, (end) =>
    Math.max(end, start + rest.slice(0, Math.max(0, rest.indexOf(closer))).trimEnd().length),
  );
}
