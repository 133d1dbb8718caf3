import { mask, TEXT } from "@capsule-hooks/source/mask";

export interface CodeLine {
  /** Counted from 1. */
  number: number;
  /** Without comments, and with each string reduced to `TEXT`. */
  code: string;
}

/** The lines that are neither blank nor comment. The text has LF line ends. */
export function codeLines(path: string, text: string): CodeLine[] {
  const lines = mask(path, text)
    .split("\n")
    .map((code, index) => ({ number: index + 1, code: code.trimEnd() }))
    .filter(({ code }) => code !== "");
  return path.endsWith(".rs") ? withoutRustTests(lines) : lines;
}

/** Rust keeps unit tests in the file that they test, and tests are exempt. */
function withoutRustTests(lines: CodeLine[]): CodeLine[] {
  let inTests = false;
  return lines.filter(({ code }) => {
    const isTest = inTests || code.startsWith("#[cfg(test)]");
    inTests = isTest && !/^\}|^[a-z#].*[;}]$/.test(code);
    return !isTest;
  });
}

const DATA_SHARE = 0.9;
const LITERALS = new RegExp(`[\\w$]+\\s*(?::|=>)|\\b(?:\\d\\w*|true|false|null|none|nil)\\b|=>|${TEXT}`, "gi");
const LONGEST_ROW = 2000;

/** Whether the file is data in a language's syntax, such as a table of translations. */
export function isDataTable(lines: readonly CodeLine[]): boolean {
  let allowed = lines.length * (1 - DATA_SHARE);
  return lines.every(({ code }) => isDataRow(code) || --allowed >= 0);
}

const isDataRow = (code: string): boolean =>
  /[,[\]{}]$/.test(code) && code.length < LONGEST_ROW && /^[\s,:.+\-[\]{}()]*$/.test(code.replace(LITERALS, ""));
