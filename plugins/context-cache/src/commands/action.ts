import type { CommandInput, Context } from "@capsule-hooks/sdk";
import type { Options } from "../options.ts";

/** One request to `ch ccm` or `/ccm`. */
export interface Request extends CommandInput {
  ctx: Context;
  options: Options;
  /** How the user spells a command where they are: `ch ccm` or `/ccm`. */
  prefix: string;
  /** The transcript of the session that `/ccm` was typed in. */
  transcriptPath?: string | undefined;
  confirm(question: string): Promise<boolean>;
}

/** The answer, for `--json` and for people. */
export interface Report {
  data: unknown;
  lines: (string | false | undefined)[];
}

export type Action = (request: Request) => Promise<Report>;

export const reportText = ({ lines }: Report): string => lines.filter(Boolean).join("\n");
