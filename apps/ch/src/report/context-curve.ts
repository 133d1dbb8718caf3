import type { SessionRow } from "@capsule-hooks/report";
import { compactions, contextHistory } from "@capsule-hooks/transcript";

/** About as many as a chart can show. */
const MAX_POINTS = 150;

export function contextCurve(path: string): Pick<SessionRow, "context" | "compactions"> & { times: number[] } {
  const responses = contextHistory(path).filter(({ compaction }) => !compaction);
  const marks = compactions(path).map(({ timestamp = "", trigger }) => ({
    response: responses.findLastIndex((one) => (one.timestamp ?? "") <= timestamp) + 1,
    trigger: trigger === "auto" || trigger === "manual" ? trigger : undefined,
  }));
  const points = responses.map(({ tokens }, index): [number, number] => [index + 1, tokens]);
  const stride = Math.ceil(points.length / MAX_POINTS);
  // Thinning keeps both sides of every drop, and so the peak.
  const drops = (index: number): boolean => (points[index + 1]?.[1] ?? 0) < (points[index]?.[1] ?? 0);
  return {
    context: points.filter((_, index) => index % stride === 0 || drops(index) || drops(index - 1)),
    compactions: marks,
    times: responses.map(({ timestamp = "" }) => Date.parse(timestamp)),
  };
}
