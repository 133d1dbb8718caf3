import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createProject, type Project } from "@capsule-hooks/testing";
import type { Section } from "../report.ts";

const SESSION = "11111111-1111-4111-8111-111111111111";
const RESULT_LINES = [10, 40, 150, 600, 2400];
/** Loaded into `ch`, to report what the process used. */
const REPORTER = 'process.on("exit", () => console.error(JSON.stringify(process.resourceUsage())));';

function writeSession(project: Project, megabytes: number): void {
  const path = join(project.home, ".claude", "projects", "large", `${SESSION}.jsonl`);
  project.write(path, "");
  for (let turn = 0; statSync(path).size < megabytes * 1e6; turn++) {
    const length = RESULT_LINES[turn % RESULT_LINES.length] ?? 0;
    const stdout = Array.from(
      { length },
      (_, line) => `turn ${turn}: module ${line} ${line % 97 ? "is built" : "failed"} in src/store`,
    ).join("\n");
    const call = { type: "tool_use", id: `t${turn}`, name: "Bash", input: { command: "make" } };
    const result = { type: "tool_result", tool_use_id: call.id, content: stdout };
    const records = [
      { type: "assistant", uuid: `a${turn}`, parentUuid: turn ? `r${turn - 1}` : null, message: { content: [call] } },
      {
        type: "user",
        uuid: `r${turn}`,
        parentUuid: `a${turn}`,
        message: { content: [result] },
        toolUseResult: { stdout },
      },
    ];
    appendFileSync(path, records.map((record) => `${JSON.stringify({ ...record, sessionId: SESSION })}\n`).join(""));
  }
}

async function measure(megabytes: number): Promise<(string | number)[]> {
  const project = createProject({ files: { "reporter.cjs": REPORTER } });
  try {
    writeSession(project, megabytes);
    const start = performance.now();
    const run = await project.ch(["ccm", "purge", SESSION, "--json"], {
      env: { NODE_OPTIONS: "--require ./reporter.cjs" },
    });
    const seconds = (performance.now() - start) / 1000;
    const { userCPUTime, systemCPUTime, maxRSS } = JSON.parse(run.stderr);
    const cpuPerMegabyte = (userCPUTime + systemCPUTime) / 1000 / megabytes;
    const { stubs } = JSON.parse(run.stdout);
    return [
      `${megabytes} MB`,
      stubs,
      `${seconds.toFixed(1)} s`,
      `${cpuPerMegabyte.toFixed(0)} ms`,
      `${(maxRSS / 1024).toFixed(0)} MB`,
    ];
  } finally {
    project.dispose();
  }
}

export default async function purgeScale(): Promise<Section[]> {
  const table: Section["table"] = [["Session", "Stubs", "Time", "CPU time per MB", "Peak memory"]];
  for (const megabytes of [20, 50, 200]) table.push(await measure(megabytes));
  const method =
    "One `ch ccm purge`, validation included, of a generated session whose results are all distinct, from 0.4 to 110 KB each.";
  return [{ title: "Purging a large session", method, table }];
}
