import { expect, test } from "vitest";
import { toCamelCase, toSnakeCase } from "./casing.ts";

test.each([
  ["cwd", "cwd"],
  ["tool_use_id", "toolUseId"],
  ["exceeds_200k_tokens", "exceeds_200kTokens"],
  ["_meta", "_meta"],
  ["trailing_", "trailing_"],
  ["two__marks", "two_Marks"],
])("%s is %s in camelCase, and comes back whole", (snake, camel) => {
  expect(toCamelCase(snake)).toBe(camel);
  expect(toSnakeCase(camel)).toBe(snake);
});
