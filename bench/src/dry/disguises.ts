import ts from "typescript-5";

export const DISGUISES = ["Copied", "Renamed", "Renamed, one statement added"] as const;

/** One function of a package, as a file of its own in each disguise. */
export interface Probe {
  origin: string;
  texts: Record<(typeof DISGUISES)[number], string>;
}

type WithBody = ts.FunctionLikeDeclaration & { body: ts.Block };
type Splice = [start: number, end: number, text: string];

const MIN_LINES = 12;
const EXTRA_STATEMENTS = [
  'console.debug("reached", Date.now());',
  "const startedAt = performance.now();",
  'if (globalThis.closing) throw new Error("The process is closing");',
];

/**
 * Disguises each top-level function and method of 12 lines or more. It uses TypeScript's own parser and checker, so
 * it shares no blind spot with the plugin.
 */
export function probesOf(path: string, text: string): Probe[] {
  const file = ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true);
  const options = { noLib: true, noResolve: true, types: [] };
  const host = { ...ts.createCompilerHost(options), getSourceFile: () => file };
  const checker = ts.createProgram([path], options, host).getTypeChecker();

  return file.statements.flatMap(declarationsIn).flatMap(([declaration, fn]) => {
    if (fn.getText().split("\n").length < MIN_LINES) return [];
    const splices = renamesIn(declaration, checker);
    const line = file.getLineAndCharacterOfPosition(fn.getStart()).line + 1;
    const at = fn.body.statements[line % fn.body.statements.length]?.getFullStart() ?? fn.body.getStart() + 1;
    const extra: Splice = [at, at, `\n${EXTRA_STATEMENTS[line % EXTRA_STATEMENTS.length]}\n`];
    const asFile = (code: string): string => (ts.isMethodDeclaration(fn) ? `class Added {\n${code}\n}\n` : `${code}\n`);

    const texts = {
      Copied: asFile(declaration.getText()),
      Renamed: asFile(spliced(declaration, splices)),

      "Renamed, one statement added": asFile(spliced(declaration, [...splices, extra])),
    };
    return [{ origin: `${path}:${line}`, texts }];
  });
}

const renamed = (name: string): string => `other${name[0]?.toUpperCase()}${name.slice(1)}`;

const hasBody = (node: ts.Node | undefined): node is WithBody =>
  node !== undefined && ts.isFunctionLike(node) && "body" in node && node.body !== undefined && ts.isBlock(node.body);

function declarationsIn(statement: ts.Statement): [declaration: ts.Node, fn: WithBody][] {
  if (ts.isClassDeclaration(statement)) {
    return statement.members.flatMap((member) =>
      ts.isMethodDeclaration(member) && hasBody(member) ? [[member, member]] : [],
    );
  }
  const fn = ts.isVariableStatement(statement) ? statement.declarationList.declarations[0]?.initializer : statement;
  return hasBody(fn) ? [[statement, fn]] : [];
}

/** Renames the function, its parameters and its variables, as an editor would. */
function renamesIn(root: ts.Node, checker: ts.TypeChecker): Splice[] {
  const splices: Splice[] = [];

  const kinds = [ts.isParameter, ts.isVariableDeclaration, ts.isBindingElement, ts.isFunctionDeclaration];
  const isOwn = (node: ts.Node): boolean =>
    node === root || (node.pos >= root.pos && node.end <= root.end && kinds.some((isKind) => isKind(node)));

  function visit(node: ts.Node): void {
    ts.forEachChild(node, visit);
    if (!ts.isIdentifier(node) || node.text === "this") return;
    const { parent, text } = node;
    const isShorthand = ts.isShorthandPropertyAssignment(parent) && parent.name === node;
    const symbol = isShorthand ? checker.getShorthandAssignmentValueSymbol(parent) : checker.getSymbolAtLocation(node);
    if (!symbol?.declarations?.some(isOwn)) return;
    const isPicked = ts.isBindingElement(parent) && parent.name === node && ts.isObjectBindingPattern(parent.parent);
    const keepsKey = isShorthand || (isPicked && !parent.propertyName && !parent.dotDotDotToken);

    splices.push([node.getStart(), node.end, keepsKey ? `${text}: ${renamed(text)}` : renamed(text)]);
  }

  visit(root);
  return splices;
}

function spliced(node: ts.Node, splices: Splice[]): string {
  const offset = node.getStart();
  return splices
    .toSorted((a, b) => b[0] - a[0] || b[1] - a[1])
    .reduce(
      (code, [start, end, text]) => code.slice(0, start - offset) + text + code.slice(end - offset),
      node.getText(),
    );
}
