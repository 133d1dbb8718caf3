import { posix } from "node:path";
import type { Pattern, PatternGraph } from "./graph.ts";
import { type MemoryFile, memoryFilesOver } from "./memory-files.ts";

/** A pattern that holds in a folder. */
export interface Active extends Pattern {
  /** The outermost memory file that brings it in. */
  file: string;
  /** The folder of that file, in and under which it holds: `src/api/`, or `""` for the whole project. */
  scope: string;
  /** The pattern that the file names, if that is one that builds on this. */
  through?: string;
  /** Its rule is in the memory files, which the client loads itself. */
  isInMemory: boolean;
}

const squeezed = (text: string): string => text.replace(/\s+/g, " ");

/** The patterns that hold in a folder, foundations first, and the files that say so. */
export async function activeIn(
  folder: string,
  root: string,
  graph: PatternGraph,
): Promise<{ active: Active[]; files: MemoryFile[] }> {
  const files = await memoryFilesOver(folder, root, graph);
  const loaded = squeezed(files.map((file) => file.loaded).join("\n"));
  const active = new Map<Pattern, Active>();
  for (const { path, names } of files) {
    const scope = `${posix.dirname(path)}/`.replace(/(?:^\.\/|\.claude\/)$/, "");
    const named = names.map((name) => graph.find(name));
    for (const name of names)
      for (const pattern of graph.activate([name]).filter((each) => !active.has(each))) {
        const through = named.includes(pattern) ? undefined : graph.find(name)?.name;
        active.set(pattern, {
          ...pattern,
          file: path,
          scope,
          through,
          isInMemory: loaded.includes(squeezed(pattern.rule)),
        });
      }
  }
  return { active: [...active.values()], files };
}
