import { claudeCode } from "@capsule-hooks/protocol/internal";
import { claudeSource } from "./clients/claude/exchanges.ts";
import type { ExchangeSource } from "./exchanges.ts";

/** For a hook that knows whose transcript it is. As with the adapters, only Claude Code's reader is loaded unasked. */
export async function sourceAt(client: string, path: string, root: string): Promise<ExchangeSource> {
  if (client === claudeCode.name) return claudeSource(path, root);
  return (await import("./clients/index.ts")).readerOf(path).exchanges(path, root);
}
