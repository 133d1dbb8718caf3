import fc from "fast-check";
import { expect, test } from "vitest";
import { HABITS } from "./conventions.ts";
import { mayStateRule } from "./cue.ts";
import { Phrase } from "./phrase.ts";
import * as phrases from "./phrases.ts";

const cued = Object.entries({ ...phrases, ...HABITS }).flatMap(([name, phrase]) =>
  phrase instanceof Phrase && phrase.cues.length > 0 ? [[name, phrase] as const] : [],
);

/** It matches all that the pattern does, and has only what texts can be generated from. */
const loosened = (source: string) =>
  new RegExp(`^(?:${source.replace(/\(\?<?[=!](?:[^()]|\([^()]*\))*\)|\\b|(?<!\[)\^|\$/g, "")})$`);

const formsOf = ({ source }: Phrase) =>
  fc.sample(fc.stringMatching(loosened(source), { size: "xsmall" }), { numRuns: 1000, seed: 1 });

test.each(cued)("each form of %s holds one of its cues", (_, phrase) => {
  expect(formsOf(phrase).filter((text) => !phrase.cues.some((cue) => text.includes(cue)))).toEqual([]);
});

/** Those by which a rule is known. The rest only narrow it down. */
const LEADS = `REMEMBER FOR_LATER LASTING IN_PROJECT ABSOLUTE RECURRING NORM USES DOES EACH_NEEDS NAMED_CONVENTION
  PREFERENCE STOP_DOING BARE_CHOICE`.split(/\s+/);

test.each(LEADS)("a prompt in any form of %s is searched for a rule", (name) => {
  const phrase = new Map(Object.entries(phrases)).get(name) as Phrase;
  const prompts = formsOf(phrase).filter((text) => phrase.test(text) && !/^\/|\?$/.test(text));
  expect(prompts).not.toEqual([]);
  expect(prompts.filter((prompt) => !mayStateRule(prompt))).toEqual([]);
});
