const TOKEN = /\\[\s\S]|\[[!^]?\]?(?:\[:\w+:\]|[^\]]){0,100}\]|\*+|[\s\S]/g;

const CLASSES: Readonly<Record<string, string>> = { alpha: "a-zA-Z", digit: "0-9", lower: "a-z", upper: "A-Z" };

/** A test for a shell pattern with `*`, `?` and `[a-z]`. As in `case` and `find -path`, `*` also matches `/`. */
export function wildcard(pattern: string, ignoreCase = false): (text: string) => boolean {
  const runs = [""];
  for (const [token] of pattern.matchAll(TOKEN)) {
    if (token.startsWith("*")) runs.push("");
    else runs[runs.length - 1] += translate(token);
  }
  // Each run between stars takes its first match and keeps it, so that many stars cannot make the search explode.
  const source = runs.map((run, at) => {
    if (at === 0) return run;
    return at === runs.length - 1 ? `.*${run}` : `(?=(.*?${run}))(?:\\${at})`;
  });
  try {
    const expression = new RegExp(`^${source.join("")}$`, ignoreCase ? "si" : "s");
    expression.test("");
    return (text) => expression.test(text);
  } catch {
    // A range such as [z-a] matches nothing.
    return () => false;
  }
}

function translate(token: string): string {
  if (token === "?") return ".";
  if (token.length > 2 && token.startsWith("[")) {
    const members = token.slice(1, -1).replace(/\[:(\w+):\]/g, (_, name: string) => CLASSES[name] ?? "\\w");
    return `[${members.replace(/^!/, "^").replaceAll("]", "\\]")}]`;
  }
  return token.replace(/^\\(?=[\s\S])/, "").replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}
