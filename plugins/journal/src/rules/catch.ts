// Tells a standing rule from a correction of the task at hand. The less a sentence's form says that it lasts, the
// more its subject has to. In doubt, it is no rule. A phrase costs time to compile, so cheap tests come first.
import { isAboutPractice, isAboutProduct, namesConvention, namesKnownChoice } from "./conventions.ts";
import { isOneSentence, onlyAsks } from "./cue.ts";
import * as phrases from "./phrases.ts";

const MAX_RULE_LENGTH = 240;
const MAX_RULES = 3;

const standsAlone = (text: string): boolean => !phrases.POINTING.test(text);

/** It speaks of things of a kind, and not of one thing. */
const isGeneral = (text: string): boolean => namesConvention(text) || !phrases.PARTICULAR.test(text);

const isDirective = (text: string): boolean =>
  (phrases.DIRECTIVE.test(text) || phrases.NORM.test(text)) && standsAlone(text);

/** It says what the program is to do, and not how the work is to be done. */
const isSpecification = (text: string): boolean => phrases.BEHAVIOUR.test(text) && !isAboutPractice(text);

/** "From now on…", "In this repo…" */
function isLasting(sentence: string): boolean {
  const order = phrases.LASTING.takenFrom(sentence);
  if (order !== sentence) return isDirective(order) && !(/^the\b/i.test(order) && isSpecification(order));
  // "In this repo" may only say where a task is to be done.
  const unplaced = phrases.IN_PROJECT.takenFrom(sentence);
  return unplaced !== sentence && isDirective(unplaced) && !phrases.TASK.test(unplaced);
}

/** "Always…", "Never…" */
function isAbsolute(sentence: string, followsTask: boolean): boolean {
  if (!/always|ever/i.test(sentence) || !phrases.ABSOLUTE.test(sentence)) return false;
  return followsTask ? !phrases.BEHAVIOUR.test(sentence) : !isSpecification(sentence);
}

/** "Whenever you…", "… before every commit" */
function isRecurring(sentence: string): boolean {
  const order = phrases.RECURRING.takenFrom(sentence);
  if (order === sentence || !phrases.DIRECTIVE.test(order)) return false;
  return isAboutPractice(sentence) || namesKnownChoice(sentence);
}

/** "We use…", "Our convention is…" */
function isCustom(sentence: string): boolean {
  if (phrases.NAMED_CONVENTION.test(sentence) || phrases.EACH_NEEDS.test(sentence)) return true;
  const isHabit = /^we /i.test(sentence) && phrases.DOES.test(sentence);
  if (!isHabit && !phrases.USES.test(sentence)) return false;
  if (/\b(?:twice|different|wrong|now)\b/i.test(sentence) && !namesKnownChoice(sentence)) return false;
  if (isHabit) return isAboutPractice(sentence) || isGeneral(sentence);
  const object = phrases.USES.takenFrom(sentence).replace(/\bhere\b|\bby the way\b/gi, "");
  const isAmount = /^\d/.test(object) && !/\b(?:columns?|char\w*|lines?|indent\w*)\b/i.test(object);
  return (isGeneral(object) && !isAmount) || namesKnownChoice(object) || isAboutPractice(object);
}

/** "I prefer…", but not of something that was just offered. */
function isPreference(sentence: string): boolean {
  const object = phrases.PREFERENCE.takenFrom(sentence);
  if (object === sentence || !standsAlone(object) || phrases.NEXT_STEP.test(object)) return false;
  if (phrases.ON_OFFER.test(object)) return false;
  if (!/^i prefer\b/i.test(sentence) && !isGeneral(object)) return false;
  return isAboutPractice(object) || namesKnownChoice(object);
}

/** "Stop adding…" */
function isComplaint(sentence: string): boolean {
  if (!phrases.STOP_DOING.test(sentence) || phrases.THEN_DO.test(sentence) || isSpecification(sentence)) return false;
  const isRepeated = /\b(?:every\w*|all the time|before|after|at the end|without)\b/i.test(sentence);
  return isRepeated || (isGeneral(sentence) && (isAboutPractice(sentence) || /^\w+ using\b/i.test(sentence)));
}

/** "Use tabs" has the form of any correction, and is a rule by its subject alone. */
const isConvention = (sentence: string): boolean =>
  statesChoice(sentence) && ![phrases.THEN_DO, phrases.NEXT_STEP, phrases.ONE_USE].some((each) => each.test(sentence));

function statesChoice(sentence: string): boolean {
  if (/^prefer .+ (?:over|to) /i.test(sentence)) return isGeneral(sentence);
  if (phrases.NORM.test(sentence) && !/^(?:an?|i|we|you)\b/i.test(sentence)) {
    return namesConvention(sentence) || /\b(?:always|never)\b/i.test(sentence);
  }
  return phrases.BARE_CHOICE.test(sentence.replace(" here,", ",")) && namesConvention(sentence);
}

function isStanding(sentence: string, followsTask: boolean): boolean {
  if (isLasting(sentence)) return true;
  const isMarked = (): boolean =>
    isAbsolute(sentence, followsTask) || isRecurring(sentence) || isCustom(sentence) || isComplaint(sentence);
  const hasForm =
    isPreference(sentence) || ((isMarked() || (!followsTask && isConvention(sentence))) && standsAlone(sentence));
  return hasForm && (!isAboutProduct(sentence) || /^we use\b|\b(?:always|never) (?:use|add)\b/i.test(sentence));
}

/** "Remember to" is mostly a reminder about this task, and "remember that" a fact for good. */
function isWorthRemembering(lead: string, fact: string): boolean {
  if (!standsAlone(fact) || phrases.REMINDER.test(fact)) return false;
  if (/ to\W*$/i.test(lead)) {
    return (
      /\b(?:always|never|every|each|whenever|your \w+s|(?:before|after) \w+ing)\b/i.test(fact) || namesConvention(fact)
    );
  }
  const isOutright = /^remember(?: that|.*:)/i.test(lead);
  return fact.split(" ").length >= 3 && (isOutright || !(isAboutProduct(fact) || /^the\b/i.test(fact)));
}

function ruleIn(said: string, followsTask: boolean): string | undefined {
  if (onlyAsks(said)) return undefined;
  const opened = phrases.OPENING.takenFrom(said);
  const sentence = opened.toLowerCase().includes(" you ") ? opened.replace(phrases.POLITE, "$1") : opened;
  if (sentence.length > MAX_RULE_LENGTH || sentence.includes("?")) return undefined;
  const rule = ruleByForm(sentence, followsTask);
  return rule === undefined || phrases.PASSING.test(sentence) ? undefined : rule;
}

function ruleByForm(sentence: string, followsTask: boolean): string | undefined {
  const forLater = phrases.FOR_LATER.foundIn(sentence);
  const lead = forLater ?? phrases.REMEMBER.foundIn(sentence) ?? "";
  const rule = sentence.slice(lead.length);
  if (forLater ? standsAlone(rule) : lead && isWorthRemembering(lead, rule)) return rule;
  // A correction often leads up to its rule: "Don't use npm, always use pnpm here."
  const clauses = /^(?:don't|do not|not|that's (?:wrong|not))\b/i.test(rule) ? rule.split(/[,;—] ?| - /) : [];
  return [rule, ...clauses].some((text, index) => isStanding(text, followsTask || index > 0)) ? rule : undefined;
}

/** Code, a quotation, and what follows a colon at the end of a line are shown for some other purpose. */
function ownPartOf(prompt: string): string {
  if (!["```", ">", "\n"].some((mark) => prompt.includes(mark))) return prompt;
  const [own = ""] = prompt
    .replace(/```[\s\S]*?(```|(?![\s\S]))|^\s*>.*$/gm, "")
    .split(/(?<!rules?|remember|conventions?):\\?\s*\n/i);
  return own;
}

function sentencesOf(text: string): string[] {
  const plain = text.replaceAll("’", "'").replace(/\b(don)t\b/gi, "$1't");
  const sentences = isOneSentence(plain) ? [plain] : plain.split(/(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs)\.)\s+|\\?\n/);
  return sentences.map((sentence) => sentence.trim());
}

/** The sentences of a prompt that state a standing rule. */
export function rulesIn(prompt: string): string[] {
  const sentences = sentencesOf(ownPartOf(prompt));
  const firstTask = sentences.slice(0, -1).findIndex((sentence) => phrases.TASK.test(sentence));
  const rules = sentences.flatMap((sentence, index) => ruleIn(sentence, firstTask >= 0 && index > firstTask) || []);
  return rules.slice(0, MAX_RULES);
}
