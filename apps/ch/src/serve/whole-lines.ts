import { MAX_REQUEST_BYTES } from "@capsule-hooks/protocol";
import { HOOK_TOOL } from "./transport-fields.ts";

/** The argument that stands in for those of a call that was too large to read. */
export const OVERSIZED = "capsule_oversized";

const EDGE_BYTES = 16 * 1024;
const NEWLINE = 10;

/**
 * Gives each message as one chunk. The MCP transport copies all that it holds for every chunk, which takes seconds
 * for a large Write, and it closes on a message past its limit. Such a message is swapped for a short one.
 */
export async function* wholeLines(input: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let parts: Buffer[] = [];
  let length = 0;
  for await (let chunk of input) {
    while (chunk.length > 0) {
      const part = chunk.subarray(0, chunk.indexOf(NEWLINE) + 1 || chunk.length);
      chunk = chunk.subarray(part.length);
      length += part.length;
      parts.push(part);
      if (length > MAX_REQUEST_BYTES) parts = edgesOf(Buffer.concat(parts));
      if (part.at(-1) !== NEWLINE) continue;
      yield length > MAX_REQUEST_BYTES ? standInFor(Buffer.concat(parts).toString("latin1")) : Buffer.concat(parts);
      [parts, length] = [[], 0];
    }
  }
}

const edgesOf = (bytes: Buffer): Buffer[] =>
  [bytes.subarray(0, EDGE_BYTES), bytes.subarray(-EDGE_BYTES)].map((edge) => Buffer.from(edge));

/** A hook's arguments are all text, whose own quotes are escaped, so these keys can only be the message's. */
function standInFor(edges: string): Buffer {
  const id = /[{,]\s*"id"\s*:\s*(\d+|"[\w-]*")/.exec(edges)?.[1];
  const event = /[{,]\s*"hook_event_name"\s*:\s*"(\w+)"/.exec(edges)?.[1];
  const params = { name: HOOK_TOOL, arguments: { hook_event_name: event, [OVERSIZED]: true } };
  return Buffer.from(`${JSON.stringify({ jsonrpc: "2.0", id: id && JSON.parse(id), method: "tools/call", params })}\n`);
}
