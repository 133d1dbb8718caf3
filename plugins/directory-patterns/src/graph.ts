import type { Check, Settings } from "./options.ts";

export interface Pattern {
  name: string;
  rule: string;
  /** As the config spells them, so some may be unknown. */
  buildsOn: string[];
  check?: Check;
}

/** `@no-orm` and `NO_ORM` are one name. */
export const keyOf = (name: string): string => name.replace(/^@/, "").replaceAll("-", "_").normalize().toLowerCase();

/** The project's patterns, and what each builds on. Cycles and unknown names are passed over, and can be listed. */
export class PatternGraph {
  readonly patterns: readonly Pattern[];
  readonly #byKey: ReadonlyMap<string, Pattern>;

  constructor(definitions: Settings["patterns"]) {
    this.patterns = Object.entries(definitions).map(([name, definition]) => ({
      name: name.replace(/^@/, ""),
      ...(typeof definition === "string" ? { rule: definition, buildsOn: [] } : definition),
    }));
    this.#byKey = new Map(this.patterns.map((pattern) => [keyOf(pattern.name), pattern]));
  }

  find(name: string): Pattern | undefined {
    return this.#byKey.get(keyOf(name));
  }

  /** These patterns and all that they build on, each once, foundations first. */
  activate(names: readonly string[]): Pattern[] {
    return this.#walk(names).order;
  }

  /** Each cycle as the names along it, with the first again at the end. */
  cycles(): string[][] {
    return this.#walk(this.patterns.map(({ name }) => name)).cycles;
  }

  #walk(names: readonly string[]): { order: Pattern[]; cycles: string[][] } {
    const [done, trail, cycles] = [new Set<Pattern>(), [] as Pattern[], [] as string[][]];
    const visit = (name: string): void => {
      const pattern = this.find(name);
      if (!pattern || done.has(pattern)) return;
      const start = trail.indexOf(pattern);
      if (start >= 0) return void cycles.push([...trail.slice(start), pattern].map((step) => step.name));
      trail.push(pattern);
      pattern.buildsOn.forEach(visit);
      trail.pop();
      done.add(pattern);
    };
    names.forEach(visit);
    return { order: [...done], cycles };
  }
}
