import { splitPlugins } from "@capsule-hooks/protocol/internal";

/** The hidden argument by which a failing command's shell starts `ch`. It begins as a hook's does, to share their code cache. */
export const FAILING_OUTPUT_ARGUMENT = "--plugin-filters";

export interface HookArguments {
  only?: string[];
  client?: string;
}

/** Reads the arguments of a hook call, without the cost of the full parser. Returns nothing for any other call. */
export function hookArguments(args: readonly string[]): HookArguments | undefined {
  const found: HookArguments = {};
  for (let at = 0; at < args.length; at++) {
    const [flag, ...attached] = (args[at] ?? "").split("=");
    const value = attached.length > 0 ? attached.join("=") : args[++at];
    if (value === undefined) return undefined;
    if (flag === "--client") found.client = value;
    else if (flag === "--plugins") found.only = splitPlugins(value);
    else return undefined;
  }
  return found;
}
