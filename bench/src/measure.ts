export interface Timing {
  median: number;
  p95: number;
}

export function summarise(samples: readonly number[]): Timing {
  const sorted = [...samples].sort((a, b) => a - b);
  const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1] ?? Number.NaN;
  return { median: at(0.5), p95: at(0.95) };
}

/** Times the contenders in turn, round after round, so that a change in the machine's load falls on all alike. */
export async function sideBySide<Name extends string>(
  contenders: Record<Name, (round: number) => unknown>,
  { rounds, warmUp = 0 }: { rounds: number; warmUp?: number },
): Promise<Record<Name, Timing>> {
  const entries = Object.entries<(round: number) => unknown>(contenders).map(([name, run]) => ({
    name,
    run,
    samples: [] as number[],
  }));
  for (let round = 0; round < warmUp + rounds; round++)
    for (const { run, samples } of entries) {
      const start = performance.now();
      await run(round);
      if (round >= warmUp) samples.push(performance.now() - start);
    }
  return Object.fromEntries(entries.map(({ name, samples }) => [name, summarise(samples)])) as Record<Name, Timing>;
}
