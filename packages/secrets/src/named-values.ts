import { type Found, isAboutSecret, isPath, isPlaceholder, lengthAt } from "./values.ts";
import { valueBelow } from "./wrapped-values.ts";

// The word ends the name, or has an ending that only tells two secrets apart. `max_tokens` holds none.
const NAME_END =
  /(pass(?:word|wd|phrase)?|pwd|secret(?:_key_base)?|token|key|auth|authorization|credentials?|cookie)((?:[_-]?\d{1,4}|[_-](?!key|token|secret|pass|auth|credential)[a-z][a-z\d]{0,15}){0,3})(?:\\?["']\]?)?([ \t]{0,16}(?::=|=>|=(?!=)|:(?!:))[ \t]{0,16}|[ \t]{1,16})/gi;
const NAME_MARKS = ["pass", "pwd", "secret", "token", "key", "auth", "credential", "cookie"];
const NAME_START = /(?<=([?&]?)([\w.-]{0,64}))/y;
const VALUE = /\\"([^"\\\n]{1,4096})\\"|"((?:[^"\\\n]|\\.){1,4096})"|'([^'\n]{1,4096})'|([^\s"'`\\]+)/y;
/** As in `apiKey: string = "…"`. */
const TYPE = /&?[A-Za-z]{3,9}\?? =(?: (?=["'])|(?=\r?\n))/y;
const QUERY_VALUE = /()()()([^\s"'`\\&#]+)/y;

const PASSWORD_NAME = /(?:pass(?:word|wd|phrase)|[_.-](?:pass|pwd)|secret(?:_key_base)?)$/i;
const KEY_NAME =
  /(?:(?:api|access|secret|private|signing|encryption|master|license|account|auth|client|app)[_-]?key|token|(?:^|[_-])auth|authorization|credentials?|cookie)$/i;
const NOT_A_VALUE =
  /^(?:true|false|yes|no|on|off|null|nil|none|undefined|str|string|number|boolean|any|unknown|text|bytes|required|optional|await|new|include|omit|same-origin|write|read|inherit)$/i;
const EXPRESSION = /^[[(!&*|>-]*$|^[[(]|^[!&*]?[A-Za-z_][\w.]*(?:[([<]|\?\.|::|->)|^[A-Za-z_]+(?:\.[A-Za-z_]\w*)+!?$/;

interface Assignment {
  name: string;
  /** What stands between the name and the value. */
  separator: string;
  value: string;
  quoted: boolean;
  endsLine: boolean;
}

const VARIANT =
  /^(?:[_-]?(?:\d+|v\d|prod(?:uction)?|dev(?:elopment)?|stag(?:e|ing)|test|live|local|ci|old|new|primary|secondary|backup|value|b(?:ase)?64))*$/i;

/** `API_KEY_PROD` holds a secret, and `TOKEN_FILE` does not. In code, most longer names are about something else. */
const keepsSecret = (name: string, ending: string): boolean =>
  VARIANT.test(ending) || (name + ending === (name + ending).toUpperCase() && !isAboutSecret(ending.split(/[_-]/)));

/** Finds the value in `NAME=value`, `"password": "value"`, `--token value` and the like. */
export function findNamedValues(text: string, lowerCase: string): Found[] {
  if (!NAME_MARKS.some((mark) => lowerCase.includes(mark))) return [];
  const secrets: Found[] = [];
  let passed = 0;
  let examined = 0;
  let unescaped: string | undefined;
  for (const match of text.matchAll(NAME_END)) {
    const [whole, word = "", ending = "", separator = ""] = match;
    NAME_START.lastIndex = match.index;
    const [, lead = "", prefix = ""] = NAME_START.exec(text) ?? [];
    const name = prefix + word;
    if (match.index < passed || !couldNameSecret(name, separator) || !keepsSecret(name, ending)) continue;

    const afterName = match.index + whole.length;
    const start = afterName + (separator === ": " ? lengthAt(text, afterName, TYPE) : 0);
    const label = (name + ending).replace(/^-+/, "");
    // In JSON, a line ends with an escape. Its stand-in is as long, so that places stay the same.
    const isEscaped = /^[|>+-]{0,2}\\[rn]/.test(text.slice(start, start + 4));
    if (isEscaped) unescaped ??= text.replace(/\\r(?=\\n)/g, "  ").replace(/\\n|"(?=[,}\]]|$)/g, asLineEnd);
    const lines = (isEscaped && unescaped) || text;
    const sign = start > afterName ? "=" : separator.trim();
    const below = sign && valueBelow(lines, match.index - prefix.length, sign, start);
    if (below) {
      // A capital starts a prompt, below which comes whatever the program prints.
      const endsLine = !/^[A-Z][a-z]+$/.test(name);
      if (!isSecret({ name, separator, value: below.value, quoted: below.quoted, endsLine })) continue;
      passed = below.end();
      secrets.push({ start: below.start, end: passed, name: label });
      continue;
    }

    const pattern = lead === "?" || lead === "&" ? QUERY_VALUE : VALUE;
    // Inside a long word that was already passed over, reading to its end again would be quadratic.
    const rest = start < examined ? text.slice(start, start + 256) : text.slice(start);
    pattern.lastIndex = 0;
    const found = pattern.exec(rest);
    if (!found) continue;
    examined = Math.max(examined, start + found[0].length);

    const inQuotes = found[1] || found[2] || found[3];
    const value = inQuotes || withoutClosers(found[4] ?? "");
    const at = start + (inQuotes ? found[0].indexOf(value, found[1] ? 2 : 1) : 0);
    const endsLine = /^[\r\n]?$/.test(text.charAt(at + value.length));
    if (
      !value ||
      (ending && /^\d{1,9}$/.test(value)) ||
      !isSecret({ name, separator, value, quoted: Boolean(inQuotes), endsLine })
    )
      continue;
    secrets.push({ start: at, end: at + value.length, name: label });
    passed = at + value.length;
  }
  return secrets;
}

const asLineEnd = (mark: string): string => "\n".padStart(mark.length);

function couldNameSecret(name: string, separator: string): boolean {
  if (separator.trim() === "" && (!name.startsWith("--") || name.startsWith("--no-"))) return false;
  return PASSWORD_NAME.test(name) || KEY_NAME.test(name) || /^[A-Z\d_]+_KEY$/.test(name);
}

function withoutClosers(word: string): string {
  let end = word.length;
  while (end > 0 && ",;:)}].".includes(word.charAt(end - 1))) end--;
  return word.slice(0, end);
}

function isSecret({ name, separator, value: whole, quoted, endsLine }: Assignment): boolean {
  const value = whole.slice(0, 256);
  if (isPlaceholder(value) || NOT_A_VALUE.test(value) || isPath(value)) return false;
  if (/^(?:bearer|basic|token|bot)(?: |$)/i.test(value)) return false;
  const isPassword = PASSWORD_NAME.test(name);
  const looksRandom = /^\S{8,}$/.test(value) && /\d/.test(value) && /[a-z]/i.test(value);
  if (!isPassword && !KEY_NAME.test(name)) return looksRandom && value.length >= 16 && !EXPRESSION.test(value);
  if (quoted) return isPassword || looksRandom || (name.toLowerCase() !== "token" && !/\s/.test(value));

  // The variable is empty, and the next one follows.
  if (separator === "= " && /^[A-Z_]+=/.test(value)) return false;
  if (name.startsWith("--"))
    return !/^[-|&>]/.test(value) && !/^(?:flags?|options?|arguments?|to|and|or|is|in|for|with)$/.test(value);
  if (separator === "=" && name === name.toUpperCase())
    return !/^(?:process\.env|os\.environ|os\.getenv|\w+\($)/.test(value);
  if (EXPRESSION.test(value)) return false;
  if (looksRandom) return true;
  // What is left is a plain word: a password in a config file, or a variable in code.
  if (/pass|pwd|secret|token|key/i.test(value) && /^[a-z_]+$/i.test(value)) return false;
  if (separator === "=") return isPassword || value.length >= 16;
  return isPassword && (/[\d!@#%]/.test(value) || (endsLine && /^[a-z]{6,}$/.test(value)));
}
