// Tells which lines of a transcript cannot add to its usage, without parsing them. In doubt, a line is parsed.
// Inside a text all quotes are escaped, so nothing that a person or a tool wrote can pass for a key.

const USAGE = Buffer.from('"usage"');
/** From `totalCostUSD`. A search is quickest for a text whose first byte is rare. */
const COST_STATE = Buffer.from("USD");
const MAX_COST_STATE_BYTES = 16 * 1024;
const OPENING_BRACE = 0x7b;
const MESSAGE_KEY = '"message":';
const USER_MESSAGE = `${MESSAGE_KEY}{"role":"user"`;
const RESPONSE = /^"message":\{"(?:id|model)"/;

/** It goes by the first object in the record, so that tool results, which are most of the bytes, are not searched. */
export function mayHoldUsage(line: Buffer): boolean {
  const keyAt = line.indexOf(OPENING_BRACE, 1) - MESSAGE_KEY.length;
  const opening = keyAt > 0 ? line.toString("latin1", keyAt, keyAt + USER_MESSAGE.length) : "";
  if (opening === USER_MESSAGE) return false;
  if (RESPONSE.test(opening)) return true;
  return line.includes(USAGE) || (line.length < MAX_COST_STATE_BYTES && line.includes(COST_STATE));
}
