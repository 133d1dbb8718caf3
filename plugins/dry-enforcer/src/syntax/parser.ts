import type TreeSitter from "@vscode/tree-sitter-wasm";
import type { Language } from "../languages.ts";
import { DIALECTS } from "./dialects.ts";
import { declarationStarts, type Excerpt } from "./excerpt.ts";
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
  const deadline = Date.now() + MAX_PARSE_MS;
  const parsePart = (start: number, end: number): TreeSitter.Tree | null => {
    parser.reset();
    return parser.parse(text.slice(start, end), null, { progressCallback: () => Date.now() > deadline });
  };
  const { outerStart = 0, outerEnd = text.length } = excerpt ?? {};
  let tree = parsePart(outerStart, outerEnd);
  if (!tree?.rootNode.hasError) return tree ? copyOf(tree, outerStart, language, excerpt) : undefined;
  if (outerEnd - outerStart < text.length) {
    tree.delete();
    tree = parsePart(0, text.length);
    if (!tree) return undefined;
  }
  const cuts = language.family === "script" ? cutsAroundErrors(tree.rootNode, text) : [];
  if (cuts.length === 0) return copyOf(tree, 0, language, excerpt);
  tree.delete();

  const root: SyntaxNode = { type: "program", field: "", start: 0, end: text.length, parent: undefined, children: [] };
  for (const [at, start] of [0, ...cuts].entries()) {
    const end = cuts[at] ?? text.length;
    const piece = end >= outerStart && start <= outerEnd && parsePart(start, end);
    if (!piece) continue;
    const top = copyOf(piece, start, language, excerpt);
    for (const node of top.type === "ERROR" ? [top] : top.children) {
      node.parent = root;
      root.children.push(node);
    }
  }
  return root;
}

/**
 * The grammar lags behind TypeScript, and one type that it cannot read may swallow the rest of the file. Parsing the
 * declarations there one by one keeps the harm to the one that has it.
 */
function cutsAroundErrors(root: TreeSitter.Node, text: string): number[] {
  const broken = root.isError ? [root] : root.children.filter((node) => node?.hasError);
  return broken.flatMap((node) => (node ? declarationStarts(text, node.startIndex, node.endIndex) : []));
}

/** Frees the tree. */
function copyOf(tree: TreeSitter.Tree, offset: number, language: Language, excerpt?: Excerpt): SyntaxNode {
  const { functions, ignored } = DIALECTS[language.family];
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
