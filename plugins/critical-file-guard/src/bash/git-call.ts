import { join } from "node:path";
import { type Command, splitArguments } from "@capsule-hooks/shell";

export interface GitCall {
  subcommand: string;
  args: string[];
  /** What `-C` names, relative to the command's folder. */
  folder: string;
}

export function gitCall({ args }: Command): GitCall {
  const { operands, values } = splitArguments(args, "-C -c --git-dir --work-tree --namespace", true);
  return { subcommand: operands[0] ?? "", args: operands.slice(1), folder: join(".", ...values("-C")) };
}
