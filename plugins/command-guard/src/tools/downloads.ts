import { basename } from "node:path";
import {
  type Command,
  INTERPRETER,
  SHELLS,
  splitArguments,
  splitShellArguments,
  UNKNOWN,
} from "@capsule-hooks/shell/internal";
import type { Loss } from "../loss.ts";
import type { Step } from "../steps.ts";

const AS_ROOT = /^(?:sudo|doas|su|pkexec)$/;

const LOSS: Loss = {
  does: "run a download as root, before anyone has read it",
  safer: "save it to a file, and show what it does",
};

const downloads = ({ program }: Command): boolean => /^(?:curl|wget|fetch|http|xh)$/.test(program);

/** A download that reaches a root shell by a pipe, by a substitution, or through a file in the same line. */
export function lossOfDownload(steps: readonly Step[], at: number): Loss | undefined {
  const step = steps[at];
  if (!step || step.where === "throwaway") return undefined;
  const { command } = step;
  const { program, path, args, wrappers } = command;
  if (![program, ...wrappers].some((name) => AS_ROOT.test(name))) return undefined;

  const runsCode = SHELLS.has(program) || program === "sudo" || program === "su" || INTERPRETER.test(program);
  const { operands, has } = SHELLS.has(program) ? splitShellArguments(args) : splitArguments(args, "-u", true);
  const hasOwnCode = has(SHELLS.has(program) ? "-c" : "-c -e -m");
  const script = runsCode ? (has("-s") ? "-" : (operands[0] ?? "-")) : (path ?? program);
  if (runsCode && !hasOwnCode && /^(?:-|\/dev\/stdin)$/.test(script))
    for (let from = command.pipedFrom; from; from = from.pipedFrom) if (downloads(from)) return LOSS;

  if (!runsCode && !path && script !== UNKNOWN) return undefined;
  const earlier = steps.slice(0, at).flatMap((each) => (downloads(each.command) ? each.command : []));
  // `bash <(curl …)`, `bash < <(curl …)` or `bash -c "$(curl …)"`
  if (script === UNKNOWN || (script === "-" && !command.pipedFrom && !hasOwnCode))
    return earlier.at(-1)?.captured ? LOSS : undefined;
  const saves = ({ args, redirects }: Command): boolean =>
    [...args, ...redirects.map((redirect) => redirect.path)].some((arg) => basename(arg) === basename(script));
  return script !== "-" && earlier.some(saves) ? LOSS : undefined;
}
