// Takes what usage needs from a response's line, without building the rest of the record.
// The pattern is a part of JSON's grammar, and covers the whole line. So it agrees with `JSON.parse` on any line that it
// matches, whatever the content holds. Other lines are left to `JSON.parse`: those with spaces between the tokens,
// escaped or repeated keys, deep nesting, or another order.
import type { ApiUsage, TranscriptRecord } from "../records.ts";

export type Response = TranscriptRecord & { message: { usage: ApiUsage } };

const { raw } = String;
const UNESCAPED = raw`[^"\\\0-\x1f]*`;
const STRING = raw`"${UNESCAPED}(?:\\(?:["\\/bfnrt]|u[\da-fA-F]{4})${UNESCAPED})*"`;
const LITERAL = raw`null|true|false|-?(?:0|[1-9]\d*)(?:\.\d+)?`;
/** The line is read as Latin-1, which is quicker than UTF-8. So only ASCII may be taken from it. */
const ASCII = raw`[ !#-[\]-~]`;
const KEY = `${ASCII}*`;
const END_OF_MEMBER = raw`(?:,(?=")|(?=\}))`;

const member = (key: string, value: string): string => `"${key}":(?:${value})${END_OF_MEMBER}`;
const objectOf = (value: string): string => raw`\{(?:${member(KEY, value)})*\}`;
const arrayOf = (value: string): string => raw`\[(?:(?:${value})(?:,(?!\])|(?=\])))*\]`;
const anyKeyBut = (keys: string): string => `(?!(?:${keys})")${KEY}`;

const SCALAR = `${STRING}|${LITERAL}`;
const DETAIL = `${SCALAR}|${objectOf(raw`${SCALAR}|\[\]`)}`;
/** As deep as the input of most tools. */
const DATA = `${SCALAR}|${objectOf(`${SCALAR}|${arrayOf(`${SCALAR}|${objectOf(SCALAR)}`)}`)}`;
const FIGURE = `"${ASCII}*"|${LITERAL}`;
const FIGURES = `${FIGURE}|${objectOf(FIGURE)}`;
const USAGE = objectOf(`${FIGURES}|${arrayOf(objectOf(FIGURES))}`);
const NAME = `("${ASCII}+")`;

const IN_MESSAGE = `(?:${member(anyKeyBut("id|model|usage|content"), DETAIL)})*`;
const IN_RECORD = `(?:${member("type", '"assistant"')}|${member(anyKeyBut("message|type|requestedModel|timestamp"), DETAIL)})*`;

const MESSAGE = [
  `(?:${member("model", NAME)})?`,
  member("id", NAME),
  IN_MESSAGE,
  `(?:${member("model", NAME)})?`,
  member("content", arrayOf(objectOf(DATA))),
  IN_MESSAGE,
  member("usage", `(${USAGE})`),
  IN_MESSAGE,
].join("");

const RECORD = [
  IN_RECORD,
  member("message", raw`\{${MESSAGE}\}`),
  IN_RECORD,
  `(?:${member("requestedModel", `"(${ASCII}*)"`)}${IN_RECORD})?`,
  member("timestamp", `"(${ASCII}*)"`),
  IN_RECORD,
].join("");

const LINE = new RegExp(raw`^\{${RECORD}\}$`);

/** A match takes memory for each escape in the line. */
const MAX_LINE_BYTES = 1024 * 1024;

/**
 * Gives a reader for the lines of one file. It gives nothing for a line that must be parsed whole.
 * A response has a line for each of its blocks, and most often each is a "repeat" of the usage before.
 */
export function responseReader(): (line: Buffer) => Response | "repeat" | undefined {
  let last = "";
  return (line) => {
    const match = line.length <= MAX_LINE_BYTES && LINE.exec(line.toString("latin1"));
    if (!match) return undefined;
    const fields = `{"id":${match[2]},"model":${match[3] ?? match[1] ?? null},"usage":${match[4]}}`;
    if (fields === last) return "repeat";
    last = fields;
    // Parsing also makes copies. A part of the line would keep all of it in memory.
    return { message: JSON.parse(fields), requestedModel: match[5], timestamp: match[6] };
  };
}
