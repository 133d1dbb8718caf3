import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/server";
import { writeAll } from "../stdio.ts";
import { HOOK_TOOL } from "./transport-fields.ts";
import { wholeLines } from "./whole-lines.ts";

/**
 * MCP over stdio. It answers hook calls itself, since the library's checks of a message take as long as all the
 * plugins do. The library gets the rest.
 */
export class HookTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: Transport["onclose"];
  readonly #answerHook: (args: Record<string, unknown>) => Promise<string>;

  constructor(answerHook: (args: Record<string, unknown>) => Promise<string>) {
    this.#answerHook = answerHook;
  }

  async start(): Promise<void> {
    process.stdin
      .on(
        "data",
        wholeLines((line) => this.#receive(line)),
      )
      .on("close", () => this.close());
  }

  async send(message: JSONRPCMessage): Promise<void> {
    writeAll(1, `${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  #receive(line: string): void {
    const message = parse(line);
    if (message?.method !== "tools/call" || message.params?.name !== HOOK_TOOL) {
      if (message) this.onmessage?.(message);
      return;
    }
    this.#answerHook(message.params.arguments ?? {}).then((text) =>
      this.send({ jsonrpc: "2.0", id: message.id, result: { content: [{ type: "text", text }] } }),
    );
  }
}

type Incoming = JSONRPCMessage & {
  id: number;
  method?: string;
  params?: { name?: string; arguments?: Record<string, unknown> };
};

/** A line that is not JSON has no id to answer to. */
function parse(line: string): Incoming | undefined {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}
