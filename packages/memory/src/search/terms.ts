// How a text is cut into the terms that are indexed and searched for.

export interface Term {
  text: string;
  /** A whole identifier or file name, such as `getuserbyid` or `tokents`. */
  compound: boolean;
  /** A compound's parts. */
  words: string[];
}

// Property escapes take milliseconds to compile, so these ranges stand in for the letters of other scripts.
const CHUNK = /[\w\u00c0-\u1fff\u3040-\ud7ff]+(?:[.-][\w\u00c0-\u1fff\u3040-\ud7ff]+)*/g;
const WORD_BREAK = /[._-]+|(?<=[a-z\d])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})/;
const UNSPACED = /[\u3040-\u9fff\uac00-\ud7af]+/g;

/** Spares the hooks of most prompts the compiling of patterns for other scripts. */
const isAscii = (text: string): boolean => Buffer.byteLength(text) === text.length;

/** Each word, and each identifier and file name both whole and in parts, however it is cased or joined. */
export function termsOf(text: string): Term[] {
  const terms = new Map<string, Term>();
  const add = (words: string[]): void => {
    const lower = words.join("").toLowerCase();
    if (!terms.get(lower)?.compound) terms.set(lower, { text: lower, compound: words.length > 1, words });
  };
  const spelled = spelledOut(text);
  const spaced = isAscii(spelled) ? spelled : spelled.normalize("NFC").replace(UNSPACED, inPairs);
  for (const chunk of spaced.match(CHUNK) ?? []) {
    for (const name of new Set([chunk, ...chunk.split(".")])) {
      const words = name.split(WORD_BREAK).filter(Boolean);
      if (words.length > 1) add(words);
      for (const word of words) add([word]);
    }
  }
  return [...terms.values()];
}

/** Whether a term is a pair of Chinese, Japanese or Korean characters. */
export const isUnspaced = (term: string): boolean => !isAscii(term) && term.search(UNSPACED) === 0;

/** Chinese, Japanese and Korean are matched by overlapping pairs of characters. */
function inPairs(run: string): string {
  return ` ${Array.from({ length: Math.max(1, run.length - 1) }, (_, at) => run.slice(at, at + 2)).join(" ")} `;
}

/** Chinese, Japanese, Korean, Thai, Lao, Burmese and Khmer, which put no space between words. */
const UNSPACED_LETTER = /[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3040-\u9fff\uac00-\ud7af]/g;
const CAMEL_CASE = /\b(?=[A-Za-z\d]*?(?:[a-z\d][A-Z]|[A-Z]{2}[a-z]{2}))[A-Za-z\d]+/g;

/** Makes each letter of such a script a word, so that a phrase finds any run of them. */
export const spacedOut = (text: string): string => (isAscii(text) ? text : text.replace(UNSPACED_LETTER, " $& "));

/** The start of "won't" would pass for a form of "win". */
const spelledOut = (text: string): string =>
  text.includes("'") || text.includes("’") ? text.replace(/\bwon['’]t\b/gi, "will not") : text;

/** A text for an index that keeps the order of words. A name such as `getUserById` is there in parts, and then whole. */
export function indexedText(text: string): string {
  const names: string[] = [];
  const inParts = spacedOut(spelledOut(text).normalize("NFC").replaceAll("_", " ")).replace(CAMEL_CASE, (name) => {
    names.push(name);
    return name.split(WORD_BREAK).join(" ");
  });
  return [inParts, ...new Set(names)].join(" ");
}
