import type { Project } from "@capsule-hooks/testing";
import { chArguments, coldCall, defaultProject, everydayRequests } from "../hook-timing.ts";
import { sideBySide } from "../measure.ts";
import { ms, ratio, type Section } from "../report.ts";

const FILES = 1000;
const ROUNDS = 20;

async function repositoryOf(count: number): Promise<Project> {
  const files = Array.from({ length: count }, (_, n) => [
    `lib/part${n % (count / 20)}/file${n}.ts`,
    `export const value${n} = ${n};\n`,
  ]);
  const project = await defaultProject({ files: Object.fromEntries(files) });
  coldCall(project, chArguments(project), () => ({ hook_event_name: "SessionStart", source: "startup" }))(0);
  return project;
}

export default async function repositorySize(): Promise<Section[]> {
  const projects = { small: await repositoryOf(FILES), large: await repositoryOf(FILES * 10) };
  try {
    const calls = Object.entries(projects).flatMap(([size, project]) =>
      Object.entries(everydayRequests(project)).map(([name, request]) => [
        `${size} ${name}`,
        coldCall(project, chArguments(project), request),
      ]),
    );
    const timings = await sideBySide<string>(Object.fromEntries(calls), { rounds: ROUNDS, warmUp: 4 });
    const rows = Object.keys(everydayRequests(projects.small)).map((name) => {
      const [small = 0, large = 0] = [timings[`small ${name}`]?.median, timings[`large ${name}`]?.median];
      return [name, ms(small), ms(large), ms(timings[`large ${name}`]?.p95 ?? 0), ratio(large, small)];
    });
    const method = `Cold hooks with every default plugin on, ${ROUNDS} rounds in turn, in git repositories of 20 files to a folder. Stop looks at the whole tree once a turn.`;
    const heading = ["Request", "1,000 files", "10,000 files", "Its 95th percentile", "Ratio"];
    return [{ title: "Ten times the repository", method, table: [heading, ...rows] }];
  } finally {
    for (const project of Object.values(projects)) project.dispose();
  }
}
