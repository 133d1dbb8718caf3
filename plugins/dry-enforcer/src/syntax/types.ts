import { type SyntaxNode, textOf } from "./parser.ts";

const TYPES = /^type_(?:annotation|arguments|parameters|alias_declaration)$/;
const CASTS = /^(?:as|satisfies)_expression$/;
/** A long list of parameters, each typed on its own line, has none: every class of one interface repeats such a list. */
const MIN_LINE_BREAKS = 4;

/**
 * The words of a TypeScript function's types, if they are written out over several lines. Such a function may have
 * next to no code, and its types are then what a copy repeats. `isOwn` tells the names that a rename would change.
 */
export function longTypesOf(fn: SyntaxNode, text: string, isOwn: (word: string) => boolean): string[] {
  const nodes = typesIn(fn);
  const sourceOf = (list: SyntaxNode[]): string =>
    list.map((node) => textOf(node, text).replace(/\/\*[\s\S]*?\*\/|\/\/.*/g, "")).join(" ");
  const source = sourceOf(nodes);
  if (source.split("\n").length <= MIN_LINE_BREAKS) return [];
  const generics = sourceOf(nodes.filter(({ type }) => type === "type_parameters"));
  const declared = new Set(generics.match(/(?<=[<,]\s{0,40})[\w$]+/g));
  return (source.match(/[\w$]+/g) ?? []).map((word) => (declared.has(word) || isOwn(word) ? "" : word));
}

function typesIn(node: SyntaxNode): SyntaxNode[] {
  const isCastTarget = CASTS.test(node.parent?.type ?? "") && node === node.parent?.children.at(-1);
  return TYPES.test(node.type) || isCastTarget ? [node] : node.children.flatMap(typesIn);
}
