import { redactNamedValues } from "./named-values.ts";
import { redactKnownShapes } from "./shapes.ts";

/**
 * Replaces tokens, keys and passwords with `[REDACTED]`, in time linear in the text's length.
 *
 * The patterns are our own because no library fits a hook. secretlint is asynchronous, costs about 25 ms a process
 * when bundled, and misses headers and `NAME=value`. `@npmcli/redact` knows only npm's tokens, and masks UUIDs.
 */
export function redact(text: string): string {
  return redactNamedValues(redactKnownShapes(text));
}
