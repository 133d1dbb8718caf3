import { setTimeout } from "node:timers/promises";
import type { ClaudeOptions, Project, Step } from "@capsule-hooks/testing";

/** What one set-up has left to do is not to slow the next one's call. */
const SETTLE_MS = 10;

export type Call = Extract<Step, { tool: string }>;

export interface Session {
  project: Project;
  callOf(round: number): Call;
}

/** A running client, whose model answers only when it is told to. */
interface Held {
  /** Answers, and gives the time until the client's next request. */
  time(call: Call): Promise<number>;
  end(): Promise<void>;
}

async function hold(project: Project, calls: number, options: ClaudeOptions): Promise<Held> {
  let answer: (turn: Call | { text: string }) => void = Object;
  let arrive: (at: number) => void = Object;
  const step: Step = ({ at }) =>
    new Promise((resolve) => {
      answer = resolve;
      arrive(at);
    });
  const run = project.claude({ ...options, steps: Array.from({ length: calls + 1 }, () => step) });
  const nextRequest = (): Promise<number> =>
    new Promise((resolve, reject) => {
      arrive = resolve;
      run.then(({ stderr }) => reject(new Error(`The client ended early: ${stderr}`)), reject);
    });
  await nextRequest();
  return {
    async time(call) {
      const start = performance.now();
      answer(call);
      return (await nextRequest()) - start;
    },
    async end() {
      answer({ text: "done" });
      const failed = (await run).toolResults.find(({ isError }) => isError);
      if (failed) throw new Error(`A call failed: ${failed.text}`);
    },
  };
}

/**
 * Runs real clients at once, and lets them make one call each in turn, so that a change in the machine's load falls
 * on all alike. Gives each session's times: from the model's answer to the next request, which spans a call and its hooks.
 */
export async function inLockstep(sessions: Session[], rounds: number, options: ClaudeOptions): Promise<number[][]> {
  const running: (Session & { held: Held; times: number[] })[] = [];
  try {
    for (const session of sessions)
      running.push({ ...session, held: await hold(session.project, rounds, options), times: [] });
    for (let round = 0; round < rounds; round++)
      for (const { held, callOf, times } of shuffled(running)) {
        await setTimeout(SETTLE_MS);
        times.push(await held.time(callOf(round)));
      }
  } finally {
    await Promise.all(running.map(({ held }) => held.end()));
  }
  return running.map(({ times }) => times);
}

/** A call finds the processor's caches as the one before it left them, so none always follows the same one. */
const shuffled = <Item>(items: Item[]): Item[] =>
  items
    .map((item) => ({ item, key: Math.random() }))
    .sort((a, b) => a.key - b.key)
    .map(({ item }) => item);
