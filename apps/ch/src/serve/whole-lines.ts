import { MAX_REQUEST_BYTES } from "@capsule-hooks/protocol";
import { HOOK_TOOL } from "./transport-fields.ts";

/** The argument that stands in for those of a call that was too large to read. */
export const OVERSIZED = "capsule_oversized";

const EDGE_BYTES = 16 * 1024;
const NEWLINE = 10;

/** Returns a listener for chunks that gives each message whole. One past the limit is swapped for a short one. */
export function wholeLines(onLine: (line: string) => void): (chunk: Buffer) => void {
  let parts: Buffer[] = [];
  let length = 0;
  return (chunk) => {
    for (let rest = chunk; rest.length > 0; ) {
      const part = rest.subarray(0, rest.indexOf(NEWLINE) + 1 || rest.length);
      rest = rest.subarray(part.length);
      length += part.length;
      parts.push(part);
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

/** A hook's arguments are all text, whose own quotes are escaped, so these keys can only be the message's. */
function standInFor(edges: string): string {
  const id = /[{,]\s*"id"\s*:\s*(\d+|"[\w-]*")/.exec(edges)?.[1];
  const event = /[{,]\s*"hook_event_name"\s*:\s*"(\w+)"/.exec(edges)?.[1];
  const params = { name: HOOK_TOOL, arguments: { hook_event_name: event, [OVERSIZED]: true } };
  return JSON.stringify({ jsonrpc: "2.0", id: id && JSON.parse(id), method: "tools/call", params });
}
