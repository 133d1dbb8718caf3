import { rmSync } from "node:fs";
import { createProject, preToolUse } from "@capsule-hooks/testing";
import { sourcesOf, TUNING } from "../dry/corpus.ts";
import { probesOf } from "../dry/disguises.ts";
import { sideBySide } from "../measure.ts";
import { type Benchmark, ms, ratio } from "../report.ts";

const SIZES = [100_000, 1_000_000];
const ROUNDS = { rounds: 11, warmUp: 8 };

const NEW_FUNCTION = `
export function groupByDay(events: Event[], zone: string): Map<string, Event[]> {
  const days = new Map<string, Event[]>();
  for (const event of events) {
    if (event.cancelled) continue;
    const day = event.start.toLocaleDateString("en-CA", { timeZone: zone });
    const known = days.get(day) ?? [];
    known.push(event);
    days.set(day, known);
  }
  return days;
}
`;

const linesIn = (text: string): number => text.split("\n").length;

/** Repeats the sources until there are enough lines. Each round has other member names, so most of it is no copy. */
function repositoryOf(sources: [string, string][], lines: number): [string, string][] {
  const files: [string, string][] = [];
  for (let round = 0, left = lines; left > 0; round++)
    for (const [path, text] of sources) {
      if (left <= 0) break;
      files.push([`r${round}/${path}`, round === 0 ? text : text.replace(/(?<=\w\.)[a-z]\w+/g, `$&${round}`)]);
      left -= linesIn(text);
    }
  return files;
}

async function measure(files: [string, string][]): Promise<Record<string, string>> {
  const project = createProject({ files: Object.fromEntries(files) });
  const write = async (path: string, content: string, exitCode = 0): Promise<void> => {
    const result = await project.hook(preToolUse("Write", { file_path: path, content }), { plugins: ["dry-enforcer"] });
    if (result.exitCode !== exitCode || result.json.systemMessage)
      throw new Error(`Writing ${path} gave ${JSON.stringify(result)}`);
  };
  const [longPath = "", longText = ""] = files.find(([, text]) => linesIn(text) > 500) ?? [];
  const copy = probesOf(longPath, longText)[0]?.texts.Renamed ?? "";
  let caughtFirst = 0;
  try {
    const { first } = await sideBySide(
      {
        reset: () => rmSync(project.path(".claude"), { recursive: true, force: true }),
        first: async () => {
          const event = preToolUse("Write", { file_path: "r0/added.ts", content: copy });
          if ((await project.hook(event, { plugins: ["dry-enforcer"] })).exitCode === 2) caughtFirst++;
        },
      },
      { rounds: 3 },
    );
    const { scan } = await sideBySide({ scan: () => project.ch(["dry", "scan"]) }, { rounds: 1 });
    const { base, ...checks } = await sideBySide(
      {
        base: () => write("notes.md", NEW_FUNCTION),
        "An edit that adds no function": () => write(longPath, `${longText}// note\n`),
        "A new function in a new file": () => write("r0/added.ts", NEW_FUNCTION),
        "A new function in a long file": () => write(longPath, longText + NEW_FUNCTION),
        "A renamed copy, blocked": () => write("r0/added.ts", copy, 2),
      },
      ROUNDS,
    );
    const added = (median: number): string =>
      `${median < base.median ? "" : "+"}${ms(median - base.median)} (${ratio(median, base.median)})`;
    return {
      "A hook on a file of another language": ms(base.median),
      ...Object.fromEntries(Object.entries(checks).map(([name, { median }]) => [name, added(median)])),
      "A renamed copy, with no index yet": `${added(first.median)}, blocked ${caughtFirst} of 3`,
      "ch dry scan": `${(scan.median / 1000).toFixed(1)} s`,
    };
  } finally {
    project.dispose();
  }
}

const benchmark: Benchmark = async () => {
  const sources: [string, string][] = [];
  for (const [at, each] of TUNING.entries())
    for (const [path, text] of Object.entries(await sourcesOf(each))) sources.push([`p${at}/${path}`, text]);
  const columns: Record<string, string>[] = [];
  const headings: string[] = [];
  for (const size of SIZES) {
    const files = repositoryOf(sources, size);
    headings.push(`${size.toLocaleString("en")} lines, ${files.length} files`);
    columns.push(await measure(files));
  }
  return [
    {
      title: "What a dry-enforcer check adds",
      method:
        `Median of ${ROUNDS.rounds} cold hook processes, from start to exit, taken in turn with the first row. ` +
        "The repositories repeat the source of ten npm packages with other member names.",
      table: [
        ["", ...headings],
        ...Object.keys(columns[0] ?? {}).map((row) => [row, ...columns.map((column) => column[row] ?? "")]),
      ],
    },
  ];
};

export default benchmark;
