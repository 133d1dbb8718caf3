/** A long prompt is a task or something pasted, and its "always" is about that. */
const MAX_PROMPT_LENGTH = 1000;
const MAX_RULE_LENGTH = 240;
const MAX_RULES = 3;

const CUE =
  /\b(always|never|ever|from now on|going forward|in future|in the future|here|repo|repository|project|codebase)\b/i;
const OPENING =
  /^(?:[-*] )?(?:(?:no|nope|wrong|stop|wait|ok|okay|actually|also|and|but|oh|btw|please|remember(?: to| that)?|note|rule|important|again|i told you(?: to)?|i said)\b[\s,:;!.—-]*)*/i;
const VERBS =
  "use|run|write|put|add|prefer|keep|commit|push|merge|rebase|squash|edit|modify|change|touch|import|export|call|name|install|format|lint|test|check|ask|include|avoid|create|delete|remove|store|log|throw|return|pass|wrap|update|deploy|mock|hard-?code|follow|validate|prefix|sign|indent|build|open|force[- ]push|amend|skip|disable|document";
const SCOPE = "(?:in|for|on) (?:this|our) (?:repo|repository|project|codebase)";
const SUBJECT = "(?:(?:please|we|you)(?: should| must)? )?";

const FORMS = [
  `^(?:(?:${SCOPE}|here),? )?${SUBJECT}(?:always|never|(?:don['’]?t|do not) ever) (?:${VERBS}) \\S`,
  `^(?:from now on|going forward|in (?:the )?future),? ${SUBJECT}(?:always |never |only |don['’]?t |do not )?(?:${VERBS}) \\S`,
  `^${SUBJECT}(?:don['’]?t |do not |only )?(?:${VERBS}) .+ (?:from now on|going forward)\\b`,
  `^${SCOPE},? ${SUBJECT}(?:don['’]?t |do not |only )?(?:use|prefer) \\S`,
  `^(?:(?:we )?(?:don['’]?t|do not|only)|we) use .+ ${SCOPE}\\b`,
  "^we use .+ here,? (?:not|never|instead of) \\S",
];

/** It holds only for a while, or leans on something that was said before. */
const PASSING =
  /\b(for now|this time|today|right now|until|for this (?!repo|project|codebase)\w+|in this (file|function|test|session|task|pr|branch|case)|but|(that|this|it|those|these|them)(?= again| here| first| like|[.!]*$))\b|^\w+ \w+ (that|this|it|those|these|them)\b/i;

/** The sentences of a prompt that state a standing rule. It misses some rather than take a request for one. */
export function rulesIn(prompt: string): string[] {
  if (prompt.length > MAX_PROMPT_LENGTH || !CUE.test(prompt) || prompt.startsWith("/")) return [];
  // What follows a colon at the end of a line is quoted or listed for some other purpose, and so is code.
  const own =
    prompt.replace(/```[\s\S]*?(```|(?![\s\S]))|^\s*>.*$/gm, "").split(/(?<!rules?|remember):\s*\n/i)[0] ?? "";
  const sentences = own
    .split(/(?<=[.!?])\s+|\n/)
    .filter((sentence) => CUE.test(sentence) && !sentence.includes("?") && sentence.length <= MAX_RULE_LENGTH)
    .map((sentence) => sentence.trim().replace(OPENING, ""));
  const isRule = (sentence: string): boolean =>
    new RegExp(FORMS.join("|"), "i").test(sentence) && !PASSING.test(sentence);
  // A correction often leads up to its rule: "Don't use npm, always use pnpm here."
  const isCorrection = (sentence: string): boolean =>
    /^(don['’]?t|do not|not|that['’]?s (wrong|not))\b/i.test(sentence) && sentence.split(/[,;—] ?| - /).some(isRule);
  return sentences.filter((sentence) => isRule(sentence) || isCorrection(sentence)).slice(0, MAX_RULES);
}
