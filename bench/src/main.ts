import { readdirSync } from "node:fs";
import { availableParallelism, cpus } from "node:os";
import { type Benchmark, toMarkdown } from "./report.ts";

const folder = new URL("benchmarks/", import.meta.url);
const names = readdirSync(folder)
  .filter((file) => file.endsWith(".ts"))
  .map((file) => file.slice(0, -".ts".length));
const wanted = process.argv.length > 2 ? process.argv.slice(2) : names.sort();
const unknown = wanted.find((name) => !names.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". Use one of: ${names.join(", ")}.`);
  process.exit(1);
}

console.log(
  `Node ${process.version} on ${process.platform}, ${availableParallelism()} cores of ${cpus()[0]?.model}.\n`,
);
for (const name of wanted) {
  const benchmark: Benchmark = (await import(new URL(`${name}.ts`, folder).href)).default;
  for (const section of await benchmark()) console.log(toMarkdown(section));
}
