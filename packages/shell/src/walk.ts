import { type AndOr, type If, type Pipeline, parse, type SyntaxNode, type TestExpression, type While } from "unbash";
import { mergeEnds, possibleEnd, withEachValue } from "./branches.ts";
import { expandText, expandWord, runSubstitutions } from "./expand.ts";
import { testFile } from "./invoke.ts";
import { Budget, refuseNesting } from "./limits.ts";
import { type Line, lookUp, type Outcome, type Scope, subshell, unknownStream, type Variables } from "./scope.ts";
import { redirect, runSimpleCommand } from "./simple-command.ts";
import { type Command, type ParsedLine, type ParseOptions, UNKNOWN, type WalkOptions } from "./types.ts";

const SILENT: Outcome = { output: () => "" };

/**
 * Lists the programs that a Bash command line would run, in order, and runs none of them. It looks inside
 * substitutions, loops, functions, `sh -c`, `eval`, `xargs` and `find -exec`; a loop's body is listed for each value,
 * and so is a command that uses a variable which was set in several branches.
 * A line with a syntax error gives the commands that can be made out.
 *
 * @throws CommandLimitError past 4 million characters, 100 levels of nesting or 200,000 parts.
 */
export function parseCommandLine(source: string, options: ParseOptions = {}): Command[] {
  return walkLine(source, options).commands;
}

export function walkLine(source: string, options: WalkOptions): ParsedLine {
  const found = { commands: [], hasErrors: false, detaches: false, altersPrograms: false };
  const line: Line = { ...options, ...found, budget: new Budget(), alternatives: new Map(), run, runSource };
  const shell = { cwd: options.cwd ?? ".", folderStack: [], variables: new Map(), functions: new Map() };
  runSource(source, { shell, line, stdin: unknownStream, redirects: [], wrappers: [], captured: false, calling: [] });
  const { commands, hasErrors, detaches, altersPrograms } = line;
  return { commands, endCwd: shell.cwd, hasErrors, detaches, altersPrograms };
}

function runSource(source: string, scope: Scope): Outcome {
  scope.line.budget.admit(source);
  return run(parse(source), scope);
}

function run(node: SyntaxNode, scope: Scope): Outcome {
  if (node.type !== "Statement") return scope.line.budget.step(() => runNode(node, scope));
  scope.line.detaches ||= node.background === true;
  return node.background ? runApart(node.command, scope) : run(node.command, scope);
}

const BRANCHING = new Set(["If", "While", "For", "Select", "ArithmeticFor", "Case", "AndOr"]);

function runNode(node: SyntaxNode, scope: Scope): Outcome {
  if (BRANCHING.has(node.type)) for (const open of scope.redirects) open.isOfBranches = true;
  switch (node.type) {
    case "CompoundList":
      return runUntilExit(node.commands, scope);
    case "Script":
      // The parser drops what lies too deep, and that must not pass for an empty command.
      if (node.errors?.some(({ message }) => message.includes("nesting"))) refuseNesting();
      scope.line.hasErrors ||= Boolean(node.errors?.length);
      return { ...runUntilExit(node.commands, scope), exits: false };
    case "Command":
      return withEachValue(scope, (inner) => runSimpleCommand(node, inner));
    case "Pipeline":
      return runPipeline(node, scope);
    case "AndOr":
      return runAndOr(node, scope);
    case "If":
      return runIf(node, scope);
    case "While":
      return runWhile(node, scope);
    case "Redirected":
      return run(node.command, redirect(node.redirects, scope));
    case "Subshell":
    case "Coproc":
      return runApart(node.body, scope);
    case "BraceGroup":
      return run(node.body, scope);
    case "Function":
      scope.shell.functions.set(node.name.value, node.body);
      return SILENT;
    case "For":
    case "Select":
      return repeat(node.wordlist?.flatMap((word) => expandWord(word, scope)) ?? lookUp("@", scope), scope, (value) => {
        scope.shell.variables.set(node.name.value, [value]);
        return run(node.body, scope);
      });
    case "ArithmeticFor":
      return { output: run(node.body, scope).output };
    case "Case":
      runSubstitutions(node.word, scope);
      return runEach(node.items, scope, (item) => run(item.body, scope));
    case "TestCommand":
      return { ...SILENT, succeeds: runTest(node.expression, scope) };
    default:
      runSubstitutions(node, scope);
      return SILENT;
  }
}

const runApart = (node: SyntaxNode, scope: Scope): Outcome => ({ ...run(node, subshell(scope)), exits: false });

function runUntilExit(statements: readonly SyntaxNode[], scope: Scope): Outcome {
  const outcomes: Outcome[] = [];
  const exits = statements.some((statement) => outcomes[outcomes.push(run(statement, scope)) - 1]?.exits);
  return { ...sequence(outcomes), exits };
}

const sequence = (outcomes: Outcome[]): Outcome => ({
  output: () => outcomes.map(({ output }) => output()).join(""),
  succeeds: outcomes.at(-1)?.succeeds,
});

function runPipeline(node: Pipeline, scope: Scope): Outcome {
  const { commands, budget } = scope.line;
  budget.pipe(node.commands.length);
  let outcome: Outcome | undefined;
  let writers: Command[] = [];
  for (const stage of node.commands) {
    const start = commands.length;
    const inner = node.commands.length > 1 ? subshell(scope) : scope;
    if (outcome) {
      inner.stdin = outcome.output;
      inner.input = writers.every(({ program }) => /^(?:echo|printf|cat)$/.test(program)) ? known(outcome) : undefined;
    }
    outcome = run(stage, inner);
    const own = commands.slice(start).filter(({ captured }) => captured === scope.captured);
    if (own[0] && writers.length > 0) own[0].pipedFrom = writers.at(-1);
    for (const writer of writers) writer.pipedTo ??= own[0];
    writers = own;
  }
  const { output, succeeds } = outcome ?? SILENT;
  const negated = node.prefixes.filter(({ type }) => type === "Negation").length % 2 === 1;
  return { output, succeeds: succeeds === undefined ? undefined : succeeds !== negated };
}

function known({ output }: Outcome): string | undefined {
  const text = output();
  return text === UNKNOWN ? undefined : text;
}

function runAndOr(node: AndOr, scope: Scope): Outcome {
  const outcomes: Outcome[] = [];
  let succeeds: boolean | undefined;
  const ends: Variables[] = [];
  let exits = false;
  node.commands.forEach((command, at) => {
    const needs = node.operators[at - 1] === "&&";
    if (at > 0 && succeeds === !needs) return;
    const surelyRan = at === 0 || succeeds === needs;
    if (!surelyRan) ends.push(possibleEnd(scope));
    const outcome = run(command, scope);
    outcomes.push(outcome);
    exits ||= surelyRan && outcome.exits === true;
    succeeds = surelyRan || outcome.succeeds === !needs ? outcome.succeeds : undefined;
  });
  mergeEnds(ends, scope);
  return { output: sequence(outcomes).output, succeeds, exits };
}

function runIf(node: If, scope: Scope): Outcome {
  const outcomes: Outcome[] = [];
  const ends: Variables[] = [];
  const runBranch = (body: SyntaxNode): void => {
    outcomes.push(run(body, scope));
    ends.push(possibleEnd(scope));
  };
  const untouched = possibleEnd(scope);
  let certain = true;
  const settled = [node, ...node.elif].some((branch) => {
    const { succeeds } = run(branch.clause, scope);
    certain &&= succeeds !== undefined;
    if (succeeds !== false) runBranch(branch.then);
    return succeeds;
  });
  if (!settled && node.else) runBranch(node.else);
  else if (!settled) ends.push(untouched);
  mergeEnds(ends, scope);
  return { output: sequence(outcomes).output, exits: certain && outcomes[0]?.exits };
}

function runWhile(node: While, scope: Scope): Outcome {
  const condition = node.clause.commands[0]?.command;
  const first = condition?.type === "AndOr" ? condition.commands[0] : condition;
  const readsLines = first?.type === "Command" && first.name?.value === "read";
  return repeat(readsLines ? scope.stdin().split("\n").filter(Boolean) : undefined, scope, (text) => {
    run(node.clause, readsLines ? { ...scope, stdin: () => text } : scope);
    return run(node.body, scope);
  });
}

function repeat(values: string[] | undefined, scope: Scope, body: (value: string) => Outcome): Outcome {
  function* turns(): Generator<string> {
    for (const value of values?.length ? values : [UNKNOWN]) {
      if (scope.line.budget.runningLow) return yield UNKNOWN;
      yield value;
    }
  }
  return runEach(turns(), scope, body);
}

/** Runs the turns of a loop or the arms of a `case`, any of which may be the last to run. */
function runEach<Item>(items: Iterable<Item>, scope: Scope, body: (item: Item) => Outcome): Outcome {
  const ends: Variables[] = [];
  const outcomes = Array.from(items, (item) => {
    const outcome = body(item);
    ends.push(possibleEnd(scope));
    return outcome;
  });
  mergeEnds(ends, scope);
  return { output: sequence(outcomes).output };
}

function runTest(test: TestExpression, scope: Scope): boolean | undefined {
  if (test.type === "TestUnary") return testFile([test.operator, expandText(test.operand, scope)], scope);
  if (test.type === "TestNot" && test.negations.length === 1) {
    const inner = runTest(test.operand, scope);
    return inner === undefined ? undefined : !inner;
  }
  runSubstitutions(test, scope);
  return undefined;
}
