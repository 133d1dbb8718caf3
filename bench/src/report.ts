import { markdownTable } from "markdown-table";

/** One table of results. A file in `benchmarks/` exports, as its default, a function that returns some. */
export interface Section {
  title: string;
  /** How the figures were taken, in a sentence or two. */
  method: string;
  /** The first row is the heading. */
  table: (string | number)[][];
}

export type Benchmark = () => Promise<Section[]>;

export const toMarkdown = ({ title, method, table }: Section): string =>
  `## ${title}\n\n${method}\n\n${markdownTable(
    table.map((row) => row.map(String)),
    { alignDelimiters: false },
  )}\n`;

export const ms = (value: number): string => `${value.toFixed(1)} ms`;

export const ratio = (value: number, base: number): string => `${(value / base).toFixed(2)}×`;
