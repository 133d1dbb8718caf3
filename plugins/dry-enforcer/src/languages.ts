export type Grammar = "typescript" | "tsx" | "javascript" | "python" | "go" | "rust" | "java";

/** Functions are compared within a family, since only there can one stand in for another. */
export type Family = "script" | "python" | "go" | "rust" | "java";

export interface Language {
  grammar: Grammar;
  family: Family;
}

const EXTENSIONS: readonly [RegExp, Language][] = [
  [/(?<!\.d)\.[cm]?ts$/i, { grammar: "typescript", family: "script" }],
  [/\.tsx$/i, { grammar: "tsx", family: "script" }],
  [/\.(?:[cm]?js|jsx)$/i, { grammar: "javascript", family: "script" }],
  [/\.pyw?$/i, { grammar: "python", family: "python" }],
  [/\.go$/i, { grammar: "go", family: "go" }],
  [/\.rs$/i, { grammar: "rust", family: "rust" }],
  [/\.java$/i, { grammar: "java", family: "java" }],
];

export function languageOf(path: string): Language | undefined {
  return EXTENSIONS.find(([extension]) => extension.test(path))?.[1];
}
