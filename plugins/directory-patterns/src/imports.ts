import { extname, posix } from "node:path";
import { matchesGlobs } from "@capsule-hooks/source/globs";
import { mask } from "@capsule-hooks/source/mask";

export interface Import {
  /** What it may stand for, widest first: `from os import path` imports `os`, and perhaps `os.path`. */
  modules: string[];
  line: number;
}

type Reader = [statement: RegExp, imports: (match: RegExpExecArray) => (string | string[])[]];

const first = (match: RegExpExecArray): string[] => [match[1] ?? ""];
const names = (list = ""): string[] => list.split(",").flatMap((item) => /[\w.:\\]+/.exec(item) ?? []);
const quoted = (match: RegExpExecArray): string[] =>
  [...match[0].matchAll(/"([^"\s]+)"/g)].map(([, name = ""]) => name);

const QUOTED: Reader[] = [
  [/(?<![\w$.])(?:from\s*|export\s+|(?:import|require(?:_relative|_once)?)\s*(?:\(\s*)?)["'`]([^"'`\s]+)["'`]/g, first],
  [/^[ \t]*#[ \t]*(?:include|import)[ \t]*[<"]([^>"\n]+)/gm, first],
];

const READERS: Record<string, Reader[]> = {
  "py pyi": [
    [/^[ \t]*import[ \t]+(.+)/gm, (match) => names(match[1])],
    [
      /^[ \t]*from[ \t]+([\w.]+)[ \t]+import[ \t]*(\([^()]*\)|.*)/gm,
      ([, from = "", list]) => [[from, ...names(list).map((name) => `${from.replace(/(?<=\w)$/, ".")}${name}`)]],
    ],
    [/\b(?:import_module|__import__)\(\s*["']([\w.]+)/g, first],
  ],
  go: [[/^import\s*(?:\([^()]*\)|.*)/gm, quoted]],
  rs: [
    [
      /\b(?:use|extern crate)\s+(?:::)?([\w:]+)(\{[^;]{0,2000})?/g,
      ([, path = "", list]) => (list ? names(list).map((name) => path + name) : [path]),
    ],
  ],
  "java kt kts scala groovy swift cs hs ex exs": [
    [/^[ \t]*(?:global )?(?:import|using|alias)[ \t]+(?:static |qualified |\w+ = )?([\w.]+)/gm, first],
  ],
  php: [[/^use[ \t]+(?:function |const )?\\?([\w\\]+)/gm, first], ...QUOTED],
};

/** The modules that a source file imports, leaving out what stands in comments or inside other strings. */
export function importsIn(path: string, text: string): Import[] {
  const extension = extname(path).slice(1).toLowerCase();
  const readers = Object.entries(READERS).find(([list]) => list.split(" ").includes(extension))?.[1] ?? QUOTED;
  const code = mask(path, text, (literal) => /^.[^\s"'`]+.$/.test(literal));
  return readers.flatMap(([statement, imports]) =>
    [...located(code, statement)].flatMap(({ match, line }) =>
      imports(match).map((each) => ({ modules: [each].flat(), line })),
    ),
  );
}

/** Each match, with the number of the line that it starts on. */
export function* located(text: string, expression: RegExp): Generator<{ match: RegExpExecArray; line: number }> {
  let [line, position] = [1, 0];
  for (const match of text.matchAll(expression)) {
    line += text.slice(position, match.index).split("\n").length - 1;
    position = match.index;
    yield { match, line };
  }
}

/** Whether an import in the file at `path` is of the forbidden module, or of something inside it. */
export function isImportOf(forbidden: string, module: string, path: string): boolean {
  const isDotted = /\.(?:pyi?|java|kts?|scala|groovy|swift|cs|hs|exs?)$/i.test(path);
  const slashed = (name: string): string => {
    const plain = name.replace(/^node:/, "").replace(/::|\\/g, "/");
    if (!isDotted || plain.includes("/")) return plain.replace(/\.[cm]?[jt]sx?$/, "");
    // Python's `..db` is `../db`.
    return plain.replace(/^\.+|\./g, (dots, at) => (at > 0 ? "/" : `./${"../".repeat(dots.length - 1)}`));
  };
  const [target, glob] = [slashed(module), slashed(forbidden).replace(/\.py$/, "")];
  if (/^\.\.?(?:\/|$)/.test(target)) {
    const resolved = posix.join(posix.dirname(path), target);
    return target === glob || target.startsWith(`${glob}/`) || isUnder(resolved, glob);
  }
  // These aliases stand for the root or for `src`, by wide custom.
  const aliased = /^(?:[@~]|crate)\/(.*)/.exec(target)?.[1];
  return [target, ...(aliased ? [aliased, `src/${aliased}`] : [])].some((name) => isUnder(name, glob));
}

const isUnder = (name: string, glob: string): boolean =>
  matchesGlobs(name, [`/${glob.replace(/^\.?\//, "").replace(/\/\*$/, "/**")}`]);
