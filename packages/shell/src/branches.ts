// A variable that was set in a branch or a loop has several possible values. The last is its value; the rest are kept here.
import { type Outcome, type Scope, subshell, type Variables } from "./scope.ts";

const MAX_ALTERNATIVES = 8;

/** The variables as they stand at one of the places where a branching command may end. */
export const possibleEnd = (scope: Scope): Variables => subshell(scope).shell.variables;

/** Lets each variable also have the values that it has at these other ends. */
export function mergeEnds(ends: readonly Variables[], { shell, line }: Scope): void {
  for (const [name, value] of ends.length > 0 ? shell.variables : []) {
    const others = ends.map((end) => end.get(name) ?? value).filter((other) => other !== value);
    if (others.length === 0) continue;
    const all = [value, ...others].flatMap((each) => [each, ...(line.alternatives.get(each) ?? [])]);
    const distinct = new Map(all.map((each) => [line.budget.spend(each.join("\n")), each]));
    const merged = [...value];
    shell.variables.set(name, merged);
    line.alternatives.set(merged, [...distinct.values()].slice(1, 1 + MAX_ALTERNATIVES));
  }
}

/** Runs a command, and runs it again for each other value of a variable that it uses. */
export function withEachValue(scope: Scope, run: (scope: Scope) => Outcome): Outcome {
  const used: Variables = new Map();
  const outcomes = [run({ ...scope, used })];
  const ends: Variables[] = [];
  for (const [name, value] of used)
    for (const other of scope.line.alternatives.get(value) ?? []) {
      if (scope.line.budget.runningLow) break;
      const apart = subshell(scope);
      apart.shell.variables.set(name, [...other]);
      outcomes.push(scope.line.budget.step(() => run(apart)));
      ends.push(apart.shell.variables);
    }
  mergeEnds(ends, scope);
  return (ends.length === 0 && outcomes[0]) || { output: () => outcomes.map(({ output }) => output()).join("") };
}
