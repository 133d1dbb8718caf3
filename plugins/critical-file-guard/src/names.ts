/** The names that a file of settings gives values to. */
export const namesIn = (text: string): string[] =>
  Array.from(text.matchAll(/^[ \t]*(?:export )?"?([\w.-]+)"?[ \t]*[=:]/gm), ([, name = ""]) => name);
