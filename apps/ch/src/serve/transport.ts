import { MAX_REQUEST_BYTES } from "@capsule-hooks/protocol";
import { HOOK_TOOL } from "@capsule-hooks/protocol/internal";
import type { JSONRPCMessage, Transport } from "@modelcontextprotocol/server";
import { writeAll } from "../stdio.ts";
import { followStdin } from "./stdin.ts";
import type { Succession } from "./succession.ts";

/** The argument that stands in for those of a call that was too large to read. It holds the two ends of the call. */
export const OVERSIZED = "capsule_oversized";

/**
 * MCP over stdio. It answers hook calls itself, since the library's checks of a message take as long as all the
 * plugins do. The library gets the rest.
 */
export class HookTransport implements Transport {
  onmessage?: Transport["onmessage"];
  onclose?: Transport["onclose"];
  readonly #answerHook: (args: Record<string, unknown>) => Promise<string>;
  readonly #succession: Succession;

  constructor(answerHook: (args: Record<string, unknown>) => Promise<string>, succession: Succession) {
    this.#succession = succession;
    this.#answerHook = answerHook;
  }

  async start(): Promise<void> {
    followStdin(
      wholeLines((line) => this.#succession.route(line, () => this.#receive(line))),
      () => this.close(),
    );
  }

  async send(message: JSONRPCMessage): Promise<void> {
    writeAll(1, `${JSON.stringify(message)}\n`);
  }

  async close(): Promise<void> {
    this.onclose?.();
  }

  #receive(line: string): void {
    const message = parse(line);
    if (message?.method === "initialize") this.#succession.handshake = message.params;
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

const EDGE_BYTES = 16 * 1024;
const NEWLINE = 10;

/** Returns a listener for chunks that gives each message whole. One past the limit is swapped for a short one. */
function wholeLines(onLine: (line: string) => void): (buffer: Buffer, filled: number) => void {
  let parts: Buffer[] = [];
  let length = 0;
  return (buffer, filled) => {
    const whole = length === 0 && buffer[filled - 1] === NEWLINE ? buffer.toString("utf8", 0, filled) : undefined;
    if (whole && whole.indexOf("\n") === whole.length - 1) return onLine(whole);
    for (let rest = buffer.subarray(0, filled); rest.length > 0; ) {
      const part = rest.subarray(0, rest.indexOf(NEWLINE) + 1 || rest.length);
      rest = rest.subarray(part.length);
      length += part.length;
      parts.push(Buffer.from(part));
      if (length > MAX_REQUEST_BYTES) parts = edgesOf(Buffer.concat(parts));
      if (part.at(-1) !== NEWLINE) continue;
      const bytes = Buffer.concat(parts);
      const line = length > MAX_REQUEST_BYTES ? standInFor(bytes.toString("latin1")) : bytes.toString();
      [parts, length] = [[], 0];
      onLine(line);
    }
  };
}

const edgesOf = (bytes: Buffer): Buffer[] =>
  [bytes.subarray(0, EDGE_BYTES), bytes.subarray(-EDGE_BYTES)].map((edge) => Buffer.from(edge));

/** A hook's arguments are all text, whose own quotes are escaped, so this key can only be the message's. */
function standInFor(edges: string): string {
  const id = /[{,]\s*"id"\s*:\s*(\d+|"[\w-]*")/.exec(edges)?.[1];
  const params = { name: HOOK_TOOL, arguments: { [OVERSIZED]: edges } };
  return JSON.stringify({ jsonrpc: "2.0", id: id && JSON.parse(id), method: "tools/call", params });
}
