/** A kind of comment or string. Its patterns are regular expressions, as text, with no capturing group. */
export interface Span {
  /** A docstring is a comment where it stands as a statement, and otherwise a string. */
  kind: "comment" | "string" | "docstring";
  open: string;
  /** Left out where `open` matches the whole span. */
  close?: string | ((opener: string) => string);
  /** What to pass over while looking for the end, such as an escaped quote. */
  skip?: string;
  /** The span may hold others of its kind. */
  nests?: boolean;
  /** What starts embedded code, which runs to its closing brace. */
  embed?: string;
}
