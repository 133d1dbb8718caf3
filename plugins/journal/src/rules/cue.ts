import { firstMatchOf } from "@capsule-hooks/text/internal";

/** A long prompt is a task or something pasted, and its "always" is about that. */
const MAX_PROMPT_LENGTH = 1000;

/** Every phrase by which a rule is known has one of these. */
const CUE =
  /\b(?:always|n?ever|whenever|for later|from (?:now|here)|forward|henceforth|future|any ?more|rules?|general|repo|project|code ?base|monorepo|team|company|machine|remember|in mind|record|convention|policy|standard|style|every|each|all\b|(?:next|any) ?time|default|(?:when|before|after) (?:you|\w+ing)|we\b|prefer|like\b|hate|dislike|stand|rather|stop|quit|use\b|avoid|keep your|don.?t|not?\b|indent|stick|should|must|go(?:es)?\b|tabs|spaces|belong|live)/g;

/** No question is a rule, unless it asks something of "you". */
export const onlyAsks = (sentence: string): boolean =>
  sentence.endsWith("?") && !sentence.toLowerCase().includes(" you ");

export const isOneSentence = (text: string): boolean => !/[.!?]\s|\n|```/.test(text);

/** Spares most prompts the loading of all that catches a rule. */
export const mayStateRule = (prompt: string): boolean =>
  prompt.length <= MAX_PROMPT_LENGTH &&
  !prompt.startsWith("/") &&
  !(onlyAsks(prompt) && isOneSentence(prompt)) &&
  firstMatchOf(CUE, prompt.toLowerCase()) !== undefined;
