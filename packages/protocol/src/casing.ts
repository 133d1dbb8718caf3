import { isObject } from "@capsule-hooks/text/internal";

export type Fields = Record<string, unknown>;

const MAX_REMEMBERED = 100;
/** The same few keys come with every request to a resident host. */
const camelCased = new Map<string, string>();

export function toCamelCase(key: string): string {
  const known = camelCased.get(key);
  if (known !== undefined) return known;
  const camel = key.split("_").reduce(joinWord);
  if (camelCased.size < MAX_REMEMBERED) camelCased.set(key, camel);
  return camel;
}

/** A cold hook would take longer to compile a pattern for this than to rename its keys. */
function joinWord(start: string, word: string): string {
  const initial = word.charAt(0);
  const isWord = start !== "" && initial >= "a" && initial <= "z";
  return isWord ? start + initial.toUpperCase() + word.slice(1) : `${start}_${word}`;
}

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
