import type { ToolCall } from "@capsule-hooks/transcript";

const PATH_KEYS = ["file_path", "notebook_path", "path"];

/** The call as it would have been made at the project's present path. What it writes into files is left alone. */
export function relocate(call: ToolCall, from: string, to: string): ToolCall {
  if (from === to || from === "/") return call;
  const former = new RegExp(`(?<![\\w./~-])${from.replace(/[^\w/]/g, "\\$&")}(?![\\w.-])`, "g");
  const move = (path: string): string => path.replace(former, () => to);
  const input = { ...call.input };
  for (const key of PATH_KEYS) if (typeof input[key] === "string") input[key] = move(input[key]);
  const { command } = input;
  if (typeof command === "string")
    input.command = command.replace(former, (_, at: number) => quoted(to, openQuote(command.slice(0, at))));
  return { ...call, input, cwd: call.cwd && move(call.cwd) };
}

/** The quote that is still open at the end of a piece of shell code, if any. */
const openQuote = (code: string): string | undefined =>
  /["']/.exec(code.replace(/\\.|'[^']*'|"(?:\\.|[^"\\])*"|(["']).*/gs, "$1"))?.[0];

function quoted(path: string, quote: string | undefined): string {
  if (quote === "'") return path.replaceAll("'", "'\\''");
  return path.replace(quote ? /["$`\\]/g : /[\s"'$`\\&|;<>()*?[\]{}#!]/g, "\\$&");
}
