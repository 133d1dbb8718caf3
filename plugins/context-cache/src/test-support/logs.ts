/** A build log of `count` dull lines, with others put in by line number. */
export const buildLog = (count: number, inserts: Record<number, string> = {}): string =>
  Array.from({ length: count }, (_, at) => inserts[at + 1] ?? `compiled module ${at + 1} of the storefront`).join("\n");
