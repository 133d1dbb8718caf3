import { appendFileSync } from "node:fs";
import { createProject } from "@capsule-hooks/testing";
import { contextSize, latestAssistantMessage, latestPrompt } from "@capsule-hooks/transcript";
import { sideBySide } from "../measure.ts";
import { type Benchmark, ratio } from "../report.ts";

const ROUNDS = 200;
const TURN = [
  { type: "user", message: { content: "Go on" } },
  { type: "user", message: { content: [{ type: "tool_result", tool_use_id: "t", content: "x".repeat(49_750) }] } },
  { type: "assistant", message: { content: "Done", usage: { input_tokens: 1000 } } },
]
  .map((record) => `${JSON.stringify(record)}\n`)
  .join("");

export default (async () => {
  const project = createProject({ files: { "small.jsonl": TURN.repeat(20) } });
  try {
    const [small, large] = [project.path("small.jsonl"), project.path("large.jsonl")];
    for (let megabyte = 0; megabyte < 500; megabyte++) appendFileSync(large, TURN.repeat(20));
    const table = [["Call", "1 MB", "500 MB", "95th percentile, 500 MB", "Ratio"]];
    for (const [name, read] of Object.entries({ latestPrompt, latestAssistantMessage, contextSize })) {
      if (!read(large)) throw new Error(`${name} found nothing.`);
      const times = await sideBySide(
        { small: () => read(small), large: () => read(large) },
        { rounds: ROUNDS, warmUp: 20 },
      );
      const cells = [times.small.median, times.large.median, times.large.p95].map((time) => `${time.toFixed(3)} ms`);
      table.push([name, ...cells, ratio(times.large.median, times.small.median)]);
    }
    const method = `Generated transcripts of 50 KB turns. Medians of ${ROUNDS} calls in turn, in one process.`;
    return [{ title: "Reading the end of a transcript", method, table }];
  } finally {
    project.dispose();
  }
}) satisfies Benchmark;
