import fc from "fast-check";
import { expect, test } from "vitest";
import { HABITS } from "./conventions.ts";
import { Phrase } from "./phrase.ts";
import * as phrases from "./phrases.ts";

const cued = Object.entries({ ...phrases, ...HABITS }).flatMap(([name, phrase]) =>
  phrase instanceof Phrase && phrase.cues.length > 0 ? [[name, phrase] as const] : [],
);

/** It matches all that the pattern does, and has only what texts can be generated from. */
const loosened = (source: string) =>
  new RegExp(`^(?:${source.replace(/\(\?<?[=!](?:[^()]|\([^()]*\))*\)|\\b|(?<!\[)\^|\$/g, "")})$`);

test.each(cued)("each form of %s holds one of its cues", (_, { source, cues }) => {
  const texts = fc.sample(fc.stringMatching(loosened(source), { size: "xsmall" }), { numRuns: 1000, seed: 1 });
  expect(texts.filter((text) => !cues.some((cue) => text.includes(cue)))).toEqual([]);
});
