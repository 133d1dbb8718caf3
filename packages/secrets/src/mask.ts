// Hides secrets from the agent. Unlike redaction, a wrong mask gets in the way of its work, so this is the stricter.
import { findSecrets, replaceFound } from "./detect.ts";
import { findKnownShapes } from "./shapes.ts";
import { type Found, isDummy, isPath, isPlaceholder, isSecretName, looksGenerated } from "./values.ts";

/** The variables of the environment, or the text of a secret file. */
export type SecretSource =
  | { from: string; variables: Readonly<Record<string, string | undefined>> }
  | { from: string; text: string /** The text of its example file, whose values are no secret. */; example?: string };

export interface Masked extends Found {
  /** Where a known value is kept. */
  from?: string;
}

interface Known {
  name: string;
  value: string;
  from: string;
  /** False for a plain word, which is a secret only beside its name. */
  isDistinct: boolean;
}

/** A value that may be secret. Judging it costs more than looking for it, so it is judged only once it may be there. */
interface Candidate {
  value: string;
  judge(): Known[];
  known?: Known[];
  spellings?: string[];
}

/** As it is, in JSON and in an address. */
const spellingsOf = (value: string): string[] => [
  ...new Set([value, JSON.stringify(value).slice(1, -1), encodeURIComponent(value.toWellFormed())]),
];

/** An address stands for its password. */
function mayBeIn(text: string, candidate: Candidate): boolean {
  candidate.spellings ??= spellingsOf(candidate.value);
  return candidate.value.includes("@") || candidate.spellings.some((each) => text.includes(each));
}

const MAX_KNOWN = 1000;

export const maskOf = ({ name }: Found): string => `[masked: ${name}]`;

export class Masker {
  readonly #candidates: Candidate[];

  constructor(sources: readonly SecretSource[]) {
    this.#candidates = sources.flatMap(candidatesIn).filter(({ value }) => value.length >= 4);
  }

  /** Known values come first, since they have the better names. */
  find(text: string): Masked[] {
    const likely = this.#candidates.filter((candidate) => mayBeIn(text, candidate));
    if (likely.length === 0) return findByLook(text);
    for (const candidate of likely) candidate.known ??= candidate.judge();
    const known = likely.flatMap((candidate) => candidate.known ?? []).slice(0, MAX_KNOWN);
    return [...known.flatMap((each) => placesOf(each, text)), ...findByLook(text)];
  }

  /** The text keeps its number of lines. */
  mask(text: string, found: readonly Found[] = this.find(text)): string {
    return replaceFound(text, found, (each) => maskOf(each) + text.slice(each.start, each.end).replace(/[^\n]+/g, ""));
  }
}

/** Tokens and keys that the agent has to pass on, and that open nothing. */
const HARMLESS_NAME = /page|next|cursor|continuation|cache|idempoten|partition|publi(?:c|shable)|sync/i;

function findByLook(text: string): Found[] {
  const mayHoldMore = text.match(/[\w+/=~-]{20,}/g)?.some(looksGenerated);
  return (mayHoldMore ? findSecrets(text) : findKnownShapes(text)).filter(({ start, end, name, isByShape }) => {
    const value = text.slice(start, end);
    if (name === "private key") return value.length > 100;
    if (isDummy(value) || !/\d/.test(value)) return false;
    if (name === "URL password") return value.length >= 8 && !/pass|secret/i.test(value);
    return isByShape || (looksGenerated(value) && !HARMLESS_NAME.test(name));
  });
}

function placesOf({ name, value, from, isDistinct }: Known, text: string): Masked[] {
  const places: Masked[] = [];
  for (let start = text.indexOf(value); start >= 0; start = text.indexOf(value, start + value.length)) {
    const end = start + value.length;
    const before = text.slice(Math.max(0, start - name.length - 8), start);
    // In JSON and coloured output, an escape may precede it.
    const isInWord =
      (/[a-z\d]$/i.test(before) && !/\\[nrt]$|\[[\d;]*m$/.test(before)) || /[a-z\d]/i.test(text.charAt(end));
    const followsName = before.replace(/\\?["']? ?[=:] ?\\?["']?$/, "=").endsWith(`${name}=`);
    if (value.length >= 16 && isDistinct ? true : !isInWord && (isDistinct || followsName))
      places.push({ start, end, name, from });
  }
  return places;
}

const SETTING =
  /(?<![\w.-])([\w.-]{1,80})["']?[ \t]*[=:][ \t]*(?:"((?:[^"\\]|\\.){1,8192})"|'([^']{1,8192})'|([^\s"'{[][^\r\n]*))/g;

function candidatesIn(source: SecretSource): Candidate[] {
  const { from } = source;
  if ("variables" in source)
    return Object.entries(source.variables).map(([name, value = ""]) => ({
      value,
      judge: () => (isSecretName(name) || value.includes("@") ? knownOf(name, value, from) : []),
    }));
  const { text, example = "" } = source;
  const unlessExample = (known: Known[]): Known[] => known.filter(({ value }) => !example.includes(value));
  const settings = Array.from(text.matchAll(SETTING), ([, name = "", double, single, bare]): Candidate => {
    const value = double ?? single ?? bare?.replace(/\s+#.*|[,;]$/, "").trim() ?? "";
    return { value, judge: () => unlessExample(knownOf(name, value, from)) };
  });
  // A file with no names: a token alone, the lines of a key, or a list such as `.netrc`.
  const lines =
    text.includes("CERTIFICATE") && !text.includes("PRIVATE KEY") ? null : text.match(/^[\w+/.~-]{16,}=*(?=\r?$)/gm);
  const unnamed = (lines ?? []).filter((line) => /\d/.test(line)).map((value) => ({ name: from, value }));
  const listed = settings.length > 0 && !text.includes("machine ") ? wrappedIn(text) : findSecrets(text);
  const others = [...unnamed, ...listed.map(({ start, end }) => ({ name: from, value: text.slice(start, end) }))];
  const judged = others.map(({ name, value }) => ({
    value,
    judge: () => unlessExample([{ name, value, from, isDistinct: /[^a-z]/.test(value) }]),
  }));
  return [...settings, ...judged];
}

/** The secrets that start on the line below their name, which `SETTING` does not reach. */
function wrappedIn(text: string): Found[] {
  if (!/[:=] ?(?:[|>][+-]?)?\r?\n[ \t]/.test(text)) return [];
  return findSecrets(text).filter(
    ({ start, end }) =>
      /\n[ \t]+["']?$/.test(text.slice(Math.max(0, start - 80), start)) &&
      !STAND_IN.test(text.slice(start, Math.min(end, start + 100))),
  );
}

/** Made of nothing but words that say that it is no secret. */
const STAND_IN =
  /^(?:(?:dummy|fake|test(?:ing)?|example|sample|mock|dev(?:elopment)?|local|change|replace|me|this|my|your|here|sk|api|key|token|secret|password|none|null|true|false|todo|x+|\d{1,6})(?:[ _.-]|$)|change(?=me))+$/i;

function knownOf(name: string, whole: string, from: string): Known[] {
  const inUrl = /^[\w+]+:\/\/[^\s:/@]*:([^\s/]+)@/.exec(whole)?.[1];
  const value = inUrl ?? whole;
  if (
    value.length < 4 ||
    isPlaceholder(value) ||
    STAND_IN.test(value.slice(0, 100)) ||
    (isPath(value) && !looksGenerated(value))
  )
    return [];
  const isNamed = inUrl !== undefined || isSecretName(name);
  if (
    !isNamed &&
    (!looksGenerated(value) ||
      /public|(?:^|[_.-])(?:id|sha|commit|hash|rev|version|host|name|path|dir)s?$/i.test(name) ||
      /^[a-f\d]{40}$/.test(value))
  )
    return [];
  const isSureName = inUrl !== undefined || /pass|secret|token|api.?key|credential|pw/i.test(name);
  const isMixed = /\d/.test(value)
    ? /[a-z]/i.test(value) || value.length >= 10
    : isSureName && (/[^\w./-]/.test(value) || value.length >= 12);
  const isDistinct = value.length >= 6 && isMixed;
  if (!isDistinct && !isSureName) return [];
  // A plain word in an address, such as `postgres`, is mostly its user or scheme too.
  if (inUrl && !isDistinct) return [];
  return spellingsOf(value).map((each) => ({ name, value: each, from, isDistinct }));
}
