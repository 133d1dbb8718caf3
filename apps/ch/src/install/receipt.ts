import type { FileChanges } from "./file-changes.ts";

const RECEIPT_FILE = ".claude/ch/install.json";
const VERSION = 1;

/**
 * What cannot be told from the files themselves: whether something that `ch init` would have added was the user's
 * before. In a clone, which has no receipt, whatever looks like Capsule's is taken to be.
 */
export interface Receipt {
  /** The empty objects and lists that the user had, as `file:path.in.it`. */
  theirs: string[];
  /** The permission rules that `ch init` added. */
  rules: string[];
  /** The config that `ch init` wrote, if it wrote one. */
  starter?: string;
  /** The one that it is replacing, until it has. */
  formerStarter?: string;
  /** The user's own local status line as it was written, while Capsule's stands in its place. */
  replacedLine?: string;
}

export function readReceipt(files: FileChanges): Receipt | undefined {
  try {
    const stored = JSON.parse(files.read(RECEIPT_FILE) ?? "");
    return stored.version === VERSION ? stored : undefined;
  } catch {
    return undefined;
  }
}

const print = (receipt: Receipt): string => `${JSON.stringify({ version: VERSION, ...receipt })}\n`;

/** Plan it last. While the changes are made it also covers what they remove, in case the process is killed. */
export function writeReceipt(files: FileChanges, receipt: Receipt | undefined, former: Omit<Receipt, "theirs">): void {
  files.write(RECEIPT_FILE, receipt && print(receipt));
  if (!receipt) return;
  const rules = [...new Set([...former.rules, ...receipt.rules])];
  const replacedLine = receipt.replacedLine ?? former.replacedLine;
  files.writeMeanwhile(RECEIPT_FILE, print({ ...receipt, rules, replacedLine, formerStarter: former.starter }));
}
