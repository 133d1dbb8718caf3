import type TreeSitter from "@vscode/tree-sitter-wasm";
import type { Language } from "../languages.ts";
import { DIALECTS } from "./dialects.ts";
import type { Excerpt } from "./excerpt.ts";
import { parserFor, pauseOptimiser } from "./wasm.ts";

/** A plain copy of a tree-sitter node, which is far cheaper to visit than one in WebAssembly memory. */
export interface SyntaxNode {
  type: string;
  /** Its role in its parent, such as `name` or `body`. */
  field: string;
  start: number;
  end: number;
  parent: SyntaxNode | undefined;
  children: SyntaxNode[];
}

/** Some broken input sends error recovery on a very long search. */
const MAX_PARSE_MS = 2000;
/** Deeper code is data in all but name, and would overflow the stack. */
const MAX_DEPTH = 400;

function parseInTime(parser: TreeSitter.Parser, text: string): TreeSitter.Tree | null {
  const deadline = performance.now() + MAX_PARSE_MS;
  parser.reset();
  return parser.parse(text, null, { progressCallback: () => performance.now() > deadline });
}

/** Parses the text. Given an excerpt, nodes beyond it are left without children, unless a function holds both. */
export async function parse(text: string, language: Language, excerpt?: Excerpt): Promise<SyntaxNode | undefined> {
  const parser = await parserFor(language.grammar);
  const resume = pauseOptimiser();
  try {
    return parseWith(parser, text, language, excerpt);
  } finally {
    resume();
  }
}

function parseWith(
  parser: TreeSitter.Parser,
  text: string,
  language: Language,
  excerpt?: Excerpt,
): SyntaxNode | undefined {
  const { functions, ignored } = DIALECTS[language.family];
  const part = text.slice(excerpt?.outerStart, excerpt?.outerEnd);
  let offset = excerpt?.outerStart ?? 0;
  let tree = parseInTime(parser, part);
  if (part.length < text.length && tree?.rootNode.hasError) {
    tree.delete();
    [tree, offset] = [parseInTime(parser, text), 0];
  }
  if (!tree) return undefined;
  const cursor = tree.walk();
  const { types, fields } = tree.language;

  function copy(parent: SyntaxNode | undefined, depth: number, wanted: Excerpt | undefined): SyntaxNode {
    const type = types[cursor.nodeTypeId] ?? "";
    const field = fields[cursor.currentFieldId] ?? "";
    const [start, end] = [cursor.startIndex + offset, cursor.endIndex + offset];
    const node: SyntaxNode = { type, field, start, end, parent, children: [] };
    const isBeyond = wanted !== undefined && (end < wanted.start || start > wanted.end);
    if (isBeyond || depth > MAX_DEPTH || ignored.has(type) || !cursor.gotoFirstChild()) return node;
    do node.children.push(copy(node, depth + 1, functions.has(type) ? undefined : wanted));
    while (cursor.gotoNextSibling());
    cursor.gotoParent();
    return node;
  }

  try {
    return copy(undefined, 0, excerpt);
  } finally {
    cursor.delete();
    tree.delete();
  }
}

export const childAt = (node: SyntaxNode | undefined, field: string): SyntaxNode | undefined =>
  node?.children.find((child) => child.field === field);

export const textOf = (node: SyntaxNode | undefined, text: string): string =>
  node ? text.slice(node.start, node.end) : "";
