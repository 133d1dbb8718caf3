import Table from "cli-table3";
import { printable } from "./terminal.ts";

const BORDERS =
  "top top-mid top-left top-right bottom bottom-mid bottom-left bottom-right left left-mid mid mid-mid right right-mid";
const chars = { ...Object.fromEntries(BORDERS.split(" ").map((name) => [name, ""])), middle: "  " };

/** The library's layout takes time that grows with the square of the rows, so a long table is laid out in pages. */
const PAGE_ROWS = 200;

export function formatTable(head: string[], rows: string[][], isNumber: (column: number) => boolean): string[] {
  const colAligns = head.map((_, column) => (isNumber(column) ? ("right" as const) : ("left" as const)));
  const style = { head: [], border: [], "padding-left": 0, "padding-right": 0 };
  return Array.from({ length: Math.ceil(rows.length / PAGE_ROWS) || 1 }).flatMap((_, page) => {
    const table = new Table({ head: head.map(printable), chars, colAligns, style });
    table.push(...rows.slice(page * PAGE_ROWS, (page + 1) * PAGE_ROWS).map((row) => row.map(printable)));
    return table
      .toString()
      .split("\n")
      .map((line) => line.trimEnd());
  });
}
