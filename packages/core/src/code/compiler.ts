import { fileURLToPath } from "node:url";
import { createJiti, type Jiti } from "jiti";

const jitiFor = (file: string): Jiti => createJiti(file, { fsCache: false, moduleCache: false });

const ERROR_MARK = "exports.__JITI_ERROR__ = ";

/** Turns a module into the body of an async function. A syntax error becomes a body that throws, so it is cached too. */
export function compile(file: string, source: string): string {
  if (file.endsWith(".json")) return `module.exports = JSON.parse(${JSON.stringify(source)});`;
  const ts = /\.[cm]?ts$/.test(file);
  const code = jitiFor(file).transform({ filename: file, source, ts, async: true, retainLines: true });
  if (!code.startsWith(ERROR_MARK)) return code;
  const { line, column, message } = JSON.parse(code.slice(ERROR_MARK.length));
  const cause = `${message.trim()} (${file.split(/[\\/]/).at(-1)}, line ${line}, column ${column + 1})`;
  return `throw new SyntaxError(${JSON.stringify(cause)});`;
}

/** The file that an import in `from` means, with or without its extension. */
export function resolveImport(specifier: string, from: string): string | undefined {
  const url = jitiFor(from).esmResolve(specifier, { try: true });
  return url?.startsWith("file:") ? fileURLToPath(url) : undefined;
}
