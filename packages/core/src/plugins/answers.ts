import { isAbsolute } from "node:path";
import type { Answer, DetectedWrite } from "@capsule-hooks/sdk";
import { isObject } from "@capsule-hooks/text/internal";

const isText = (value: unknown): boolean => typeof value === "string";

const PAYLOADS: Record<Answer["kind"], [key: string, isValid: (value: unknown) => boolean]> = {
  block: ["reason", isText],
  ask: ["reason", isText],
  grant: ["reason", isText],
  halt: ["reason", isText],
  context: ["text", isText],
  notice: ["text", isText],
  input: ["input", isObject],
  output: ["output", (value) => value !== undefined],
  fields: ["fields", isObject],
};

/** What a handler returned, as plain data. `false` and `null` are no opinion too, as `test && block(…)` gives. */
export function toAnswers(result: unknown): Answer[] {
  if (result === undefined || (Array.isArray(result) && result.length === 0)) return [];
  const answers = [result].flat().filter((answer) => answer !== undefined && answer !== null && answer !== false);
  if (!answers.every(isAnswer))
    throw new Error("it returned something that is not an answer. Return nothing, or a verb such as block(reason)");
  // A value that JSON cannot hold has to fail here, as this plugin's fault, and not in the host's output.
  return answers.length > 0 ? JSON.parse(JSON.stringify(answers)) : [];
}

function isAnswer(value: unknown): boolean {
  if (!isObject(value) || !Object.hasOwn(PAYLOADS, String(value.kind))) return false;
  const [key, isValid] = PAYLOADS[value.kind as Answer["kind"]];
  return isValid(value[key]);
}

/** They are not copied, so that texts which are getters stay unread. */
export function toDetectedWrites(result: unknown): readonly DetectedWrite[] | undefined {
  const isWrite = (each: unknown): boolean => isObject(each) && typeof each.path === "string" && isAbsolute(each.path);
  if (result === undefined || (Array.isArray(result) && result.every(isWrite))) return result;
  throw new Error("its detectWrites returned no list of writes. Return nothing, or objects with an absolute path");
}
