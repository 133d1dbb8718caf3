import { createProject } from "@capsule-hooks/testing";
import { expect, it } from "vitest";
import { runAndKill } from "./support/kill.ts";
import { IS_FULL, SEED, seeded } from "./support/scale.ts";
import { SCENARIOS } from "./support/scenarios.ts";

/** In each scenario, counting only those that land inside the work. */
const KILLS = IS_FULL ? 200 : 3;
/** A project's first run creates the most, so projects are kept short-lived. */
const KILLS_PER_PROJECT = 20;
const WAYS = ["before", "midway", "later"];

it.each(Object.keys(SCENARIOS))(
  "kill -9 during %s loses nothing acknowledged, and leaves no file half-written",
  async (name) => {
    const random = seeded(name);
    const tally = { inside: 0, afterTheWork: 0, notKilled: 0 };
    // Most runs take about as many steps as the last one that ended.
    let steps = 12;

    async function attempt(project, scenario, isSpared) {
      const job = scenario.next();
      const kill = {
        step: 1 + Math.floor(random() * steps),
        how: WAYS[Math.floor(random() * 3)],
        delayMs: random() * 3,
      };
      const run = await runAndKill(project, job, isSpared ? {} : kill);
      if (run.isKilled) tally[run.isInside ? "inside" : "afterTheWork"]++;
      else {
        tally.notKilled++;
        steps = Math.max(run.steps.length, Math.round(steps * 0.8));
        expect(run.exitCode, run.stderr).toBe(job.exitCode ?? 0);
      }
      try {
        await job.check(run);
      } catch (error) {
        error.message += `\nSeed ${SEED}, ${JSON.stringify(job.args ?? "hook")}, ${kill.how}:\n${run.steps.join("\n")}`;
        throw error;
      }
    }

    while (tally.inside < KILLS) {
      const project = createProject({ git: true });
      try {
        const scenario = SCENARIOS[name](project, random);
        const goal = Math.min(KILLS, tally.inside + KILLS_PER_PROJECT);
        for (let round = 1; tally.inside < goal; round++) await attempt(project, scenario, round % 6 === 3);
        await attempt(project, scenario, true);
        await scenario.finish();
      } finally {
        project.dispose();
      }
    }
    if (IS_FULL) console.log(`${name}: ${JSON.stringify(tally)}`);
  },
  IS_FULL ? 3_600_000 : undefined,
);
