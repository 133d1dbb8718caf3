import type { SourceFunction } from "../syntax/functions.ts";
import type { Token } from "../syntax/tokens.ts";

/** A statement, with the names of the function's own variables taken out. Stored in the index as JSON. */
export type Statement = [
  hash: number,
  /** The hash that also survives a rename made as text, which reaches members and strings, and reworded messages. */
  looseHash: number,
  tokens: number,
  /** The variables that it mentions, in order, each by its number in the function. */
  variables: number[],
];

export interface Fingerprint {
  parameters: number;
  statements: Statement[];
  /** The hashes of the names that it calls. */
  calls: number[];
}

/** With fewer tokens in its body, a function is never a copy. */
export const MIN_TOKENS = 7;
const USUAL_TOKENS = 22;
const LONG_LINES = 11;

const VARIABLE = "\0";
const SELF = "\x01";
const RECEIVERS = new Set(["this", "self", "Self"]);
const REPORTING = /^(?:throw|raise|panic|console|log|logger|logging|\w*Error|\w*Exception|Errorf|errors|Err)$/;

export function fingerprintOf({ name, statements, parameters, locals }: SourceFunction): Fingerprint {
  const numbers = new Map([...locals].map((local, number) => [local, number]));
  const calls = new Set<number>();
  const blur = (text: string): string =>
    text.replace(/[\w$]+/g, (word) => (locals.has(word) || word === name ? VARIABLE : word));

  function summarize(tokens: Token[]): Statement {
    let [exact, loose] = ["", ""];
    const variables: number[] = [];
    const reports = tokens.some((token) => token.kind !== "text" && REPORTING.test(token.text));
    tokens.forEach(({ kind, text, called }, at) => {
      const variable = kind === "name" ? numbers.get(text) : undefined;
      const onSelf = /^\??\.$/.test(tokens[at - 1]?.text ?? "") ? RECEIVERS.has(tokens[at - 2]?.text ?? "") : true;
      let [strict, lenient] = [text, text];
      if (variable !== undefined) {
        variables.push(variable);
        strict = lenient = VARIABLE;
      } else if (text === name && kind !== "text" && onSelf && (called || kind === "name")) {
        strict = SELF;
      } else if (called) {
        calls.add(hash(text));
      } else if (kind === "text") {
        strict = `"${text}`;
        lenient = `"${reports && text.includes(" ") ? "" : blur(text)}`;
      } else if (kind === "member" && locals.has(text)) {
        lenient = VARIABLE;
      }
      exact += `${strict} `;
      loose += `${lenient} `;
    });
    return [hash(exact), hash(loose), tokens.length, variables];
  }

  return { parameters, statements: statements.map(summarize), calls: [...calls] };
}

/** How many tokens the statements hold. */
export const weightOf = (statements: readonly Statement[]): number =>
  statements.reduce((sum, [, , tokens]) => sum + tokens, 0);

/** Whether a function is worth sharing. One with a long signature can be, even with little inside. */
export function isSizeable(fn: { lines: number; fingerprint: Fingerprint }, minLines: number): boolean {
  const { statements, parameters } = fn.fingerprint;
  return (
    fn.lines >= minLines &&
    weightOf(statements.slice(parameters)) >= (fn.lines >= LONG_LINES ? MIN_TOKENS : USUAL_TOKENS)
  );
}

/** The hashes of the longest statements. A near copy keeps some of them, and unrelated code has none. */
export function landmarksOf({ statements, parameters }: Fingerprint, count: number): number[] {
  const longest = statements.slice(parameters).sort((a, b) => b[2] - a[2] || a[0] - b[0]);
  const distinct = [...new Map(longest.map((statement) => [statement[0], statement])).values()];
  return [...new Set(distinct.slice(0, count).flatMap((statement) => [statement[0], statement[1]]))];
}

/** FNV-1a, since loading `node:crypto` would cost more than all the hashing. */
export function hash(text: string): number {
  let value = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) value = Math.imul(value ^ text.charCodeAt(at), 0x01000193);
  return value;
}
