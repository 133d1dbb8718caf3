import type { Finding } from "@capsule-hooks/sdk";
import { keyOf, type PatternGraph } from "./graph.ts";
import type { MemoryFile } from "./memory-files.ts";

const NAMES_SHOWN = 20;

/** What is wrong with the patterns, and with what these files say of them. */
export function problemsOf(graph: PatternGraph, files: readonly MemoryFile[]): Finding[] {
  const known = graph.patterns.map(({ name }) => name);
  const choices = known.length > 0 ? `, or use one of: ${known.slice(0, NAMES_SHOWN).join(", ")}` : "";
  const unknown = (user: string, names: readonly string[]): Finding[] =>
    names
      .filter((name) => !graph.find(name))
      .map((name) => ({ problem: `${user} the unknown pattern ${name}.`, fix: `Define it in the config${choices}.` }));
  return [
    ...graph.patterns
      .filter((pattern) => graph.find(pattern.name) !== pattern)
      .map(({ name }) => ({
        problem: `${known.filter((other) => keyOf(other) === keyOf(name)).join(" and ")} are one name.`,
        fix: "Rename one: letter case, and - or _, make no difference.",
      })),
    ...graph.cycles().map((cycle) => ({
      problem: `Patterns build on each other in a cycle: ${cycle.join(" -> ")}.`,
      fix: "Remove one of these links from buildsOn.",
    })),
    ...graph.patterns.flatMap(({ name, buildsOn }) => unknown(`${name} builds on`, buildsOn)),
    ...files.flatMap(({ path, names }) => unknown(`${path} names`, names)),
    ...files
      .filter(({ fault }) => fault)
      .map(({ path, fault }) => ({
        problem: `The front matter of ${path} cannot be read: ${fault}.`,
        fix: 'Write it as "patterns: [NAME, OTHER]".',
      })),
  ];
}
