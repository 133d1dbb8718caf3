// Our own memory commands only repeat what is remembered already, and would keep a note's text after it is forgotten.

const OWN_COMMAND =
  /(?<=^|[;&|(\n]|-l?c ["']|\b(?:then|else|do) |\{ )[ \t]{0,40}(?:(?:time|timeout \w{1,8}|env) )?(?:(?:\w{1,80}=\S{0,200} ){0,5}(?:(?:npx|bunx|yarn|pnpm|npm)(?: exec| -[\w-]+){0,3} )?(?:\S{0,200}\/)?ch (?:recall|forget|log|summary|capsule)\b)/g;
const TOKEN = /\\[\s\S]|<<-? ?\\?["']?(\w+)["']?|\$\(|\d?>&|&>|\|&|&&|\|\||[\s\S]/y;
const SEPARATORS = new Set(["&&", "||", ";", "&", "\n", ")"]);

/** The line without them, and without the filters that their output is piped through. */
export function withoutOwnCommands(line: string): string {
  if (!line.includes("ch ")) return line;
  let [kept, from] = ["", 0];
  for (const match of line.matchAll(OWN_COMMAND)) {
    if (match.index + match[0].length <= from) continue;
    const index = Math.max(match.index, from);
    const before = (kept + line.slice(from, index)).trimEnd();
    const end = endOfPipeline(line, index);
    const [after = ""] = /^(?:&&|\|\||[;&\n])\s*/.exec(line.slice(end, end + 80)) ?? [];
    // One separator goes with it. The one that stays must not tie two commands that were not tied.
    const isTied = /[&|]/.test(before.slice(-1));
    if (isTied || !after) [kept, from] = [`${withoutSeparator(before)}${/^[&|]/.test(after) ? " " : ""}`, end];
    else [kept, from] = [kept + line.slice(from, index) + (line[index] === " " ? " " : ""), end + after.length];
  }
  return from === 0 ? line : (kept + line.slice(from)).trim();
}

const withoutSeparator = (text: string): string =>
  text
    .slice(0, -2)
    .concat(text.slice(-2).replace(/[;&|]+$/, ""))
    .trimEnd();

/** A parser would cost each turn's end more than its indexing does. What is left open goes on to the end of the line. */
function endOfPipeline(line: string, start: number): number {
  const closers: string[] = [];
  let delimiter: string | undefined;
  for (let at = start; at < line.length; ) {
    TOKEN.lastIndex = at;
    const inside = closers.at(-1);
    const [token = "", word] = inside === "'" ? [line.charAt(at)] : (TOKEN.exec(line) ?? []);
    const isQuoted = inside === "'" || inside === '"';
    if (token === "\n" && delimiter && !isQuoted) {
      const rest = new RegExp(`\\n\\s{0,8}${delimiter}(?=\\n|\\)|$)|$`).exec(line.slice(at));
      [at, delimiter] = [at + (rest?.index ?? 0) + (rest?.[0].length ?? 0), undefined];
      continue;
    }
    if (token === inside) closers.pop();
    else if (token === "$(" || (token === "(" && !isQuoted)) closers.push(")");
    else if (!isQuoted && (token === "'" || token === '"')) closers.push(token);
    else if (!isQuoted && word) delimiter = word;
    else if (!inside && !delimiter && SEPARATORS.has(token)) return at;
    at += inside === '"' && word ? 2 : token.length;
  }
  return line.length;
}
