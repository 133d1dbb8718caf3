import { expect, test } from "vitest";
import { rulesIn } from "./rules.ts";

test.each([
  ["always use pnpm here", "always use pnpm here"],
  ["No, never edit the generated client. Fix the build.", "never edit the generated client."],
  ["From now on, run the linter before a commit", "From now on, run the linter before a commit"],
  ["Don't use npm, always use pnpm here.", "Don't use npm, always use pnpm here."],
  ["In this repo we use tabs", "In this repo we use tabs"],
])("%s states a rule", (prompt, rule) => expect(rulesIn(prompt)).toEqual([rule]));

test.each([
  "never mind",
  "The build always fails on CI",
  "Should we always use pnpm here?",
  "Never use that again",
  "Always use the mock for now",
  "Add a test here",
  "Translate this:\nAlways use a helmet.",
  "```\nalways use pnpm\n```",
])("%s does not", (prompt) => expect(rulesIn(prompt)).toEqual([]));
