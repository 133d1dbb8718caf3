import { isObject } from "@capsule-hooks/text/internal";

export type Fields = Record<string, unknown>;

/** Every hook runs this, and compiling a pattern for it would take longer than the renaming. */
export const toCamelCase = (key: string): string =>
  key.split("_").reduce((camel, word) => {
    const initial = word.charAt(0);
    return camel && initial >= "a" && initial <= "z"
      ? camel + initial.toUpperCase() + word.slice(1)
      : `${camel}_${word}`;
  });

export const toSnakeCase = (key: string): string => key.replace(/(?<=.)[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** Fields whose own keys belong to the protocol. Inside all others, the keys belong to a tool or a server. */
export const NESTED_FIELDS: ReadonlySet<string> = new Set([
  "toolCalls",
  "backgroundTasks",
  "sessionCrons",
  "attachments",
  "contextWindow",
]);

/** Renames the keys of an object, or of each object in a list, one level deep. */
export function renameKeys(value: unknown, rename: (key: string) => string): unknown {
  const renameOne = (item: unknown): unknown => {
    if (!isObject(item)) return item;
    const renamed: Fields = {};
    for (const key in item) if (key !== "__proto__") renamed[rename(key)] = item[key];
    return renamed;
  };
  return Array.isArray(value) ? value.map(renameOne) : renameOne(value);
}
