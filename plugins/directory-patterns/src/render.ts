import type { Active } from "./active.ts";
import type { Pattern, PatternGraph } from "./graph.ts";
import type { MemoryFile } from "./memory-files.ts";

const NONE = `No patterns are defined. Add them to capsule.config.ts, and name them in a folder's CLAUDE.md as @NAME:
  "directory-patterns": { patterns: { NO_RAW_SQL: "Query through src/db/queries, never with SQL text." } }`;

function entry({ name, rule, buildsOn, check }: Pattern, origin: string): string {
  const forbidden = [
    ...(check?.forbidImports.map((module) => `importing ${module}`) ?? []),
    ...(check ? [...check.forbidCode, ...check.forbidText].map(String) : []),
  ];
  const details = [
    ...rule.split("\n"),
    buildsOn.length > 0 && `Builds on: ${buildsOn.join(", ")}`,
    forbidden.length > 0 && `Forbids: ${forbidden.join(", ")}`,
    origin,
  ];
  return [name, ...details.filter(Boolean)].join("\n  ");
}

export function describeGraph(graph: PatternGraph, files: readonly MemoryFile[]): string {
  const entries = graph.activate(graph.patterns.map(({ name }) => name)).map((pattern) => {
    const users = files.filter(({ names }) => names.some((name) => graph.find(name) === pattern));
    return entry(pattern, users.length > 0 ? `Named in: ${users.map(({ path }) => path).join(", ")}` : "");
  });
  return entries.join("\n\n") || NONE;
}

export function describeActive(folder: string, active: readonly Active[]): string {
  const place = folder === "." ? "the project's root" : folder;
  if (active.length === 0) return `No pattern holds in ${place}. Name one in its CLAUDE.md, as @NAME.`;
  const entries = active.map((pattern) =>
    entry(pattern, `From: ${pattern.file}${pattern.through ? `, through ${pattern.through}` : ""}`),
  );
  return [`In ${place}, foundations first:`, ...entries].join("\n\n");
}

/** Arrows lead to what a pattern builds on, and dotted ones from the files that name it. */
export function asMermaid(graph: PatternGraph, patterns: readonly Pattern[], files: readonly MemoryFile[]): string {
  // Names are never ids: `end` is a keyword there, and `--` an arrow.
  const ids = new Map(patterns.map(({ name }, at) => [name, `p${at}`]));
  const idsOf = (names: readonly string[]): string[] =>
    names.flatMap((name) => ids.get(graph.find(name)?.name ?? "") ?? []);
  const label = (text: string): string => `"${text.replace(/["#<>&`\n]/g, (mark) => `#${mark.charCodeAt(0)};`)}"`;
  const lines = [
    ...patterns.map(({ name }) => `${ids.get(name)}[${label(name)}]`),
    ...patterns.flatMap(({ name, buildsOn }) => idsOf(buildsOn).map((id) => `${ids.get(name)} --> ${id}`)),
    ...files.flatMap(({ path, names }, at) => idsOf(names).map((id) => `f${at}([${label(path)}]) -.-> ${id}`)),
  ];
  return ["flowchart TD", ...lines].join("\n  ");
}
