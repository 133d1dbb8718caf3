import { areaY, dot, lineY, type PlotOptions, pointer, pointerX, ruleX, ruleY, text, tip } from "@observablehq/plot";
import type { SessionRow } from "../data.ts";
import { compact, count, duration, minute, usd } from "./format.ts";

const HOUR_MS = 3_600_000;

export const titleOf = ({ title, id }: SessionRow): string => title || `Session ${id.slice(0, 8)}`;

function hourOf({ startedAt }: SessionRow): number {
  const start = new Date(startedAt);
  return start.getHours() + start.getMinutes() / 60;
}

/** Days across and hours down, so that a thousand sessions do not hide each other. */
export function timeline(sessions: SessionRow[], chosen: SessionRow, width: number): PlotOptions {
  const place = { x: "startedAt", y: hourOf };
  const [from, to] = [sessions.at(-1)?.startedAt ?? 0, sessions[0]?.startedAt ?? 0];
  const margin = Math.max(36 * HOUR_MS - (to - from) / 2, (to - from) / 50);
  const title = (session: SessionRow): string =>
    `${titleOf(session)}\n${minute(session.startedAt)} · ${duration(session.endedAt - session.startedAt)} · ${usd(session.costUsd)}`;
  const size = (session: SessionRow): number => session.costUsd ?? 0;
  return {
    height: 240,
    x: { type: "time", domain: [from - margin, to + margin], label: null, ticks: Math.min(6, width / 110) },
    y: {
      domain: [0, 24],
      reverse: true,
      insetBottom: 10,
      ticks: [0, 6, 12, 18, 24],
      tickFormat: (hour) => `${hour}:00`,
      grid: true,
      label: null,
    },
    r: { range: sessions.length > 200 ? [1, 4] : [3.5, 12] },
    marks: [
      dot(sessions, { ...place, r: size, fill: "var(--accent)", fillOpacity: 0.55 }),
      dot([chosen], { ...place, r: size, fill: "var(--warm)", stroke: "var(--text)", strokeWidth: 1.5 }),
      tip(sessions, pointer({ ...place, title })),
    ],
  };
}

export function contextChart({ context, compactions }: SessionRow, width: number): PlotOptions {
  const curve = { x: "0", y: "1" };
  const between = ({ response }: { response: number }): number => response + 0.5;
  const title = ([response, tokens]: [number, number]): string => `${count(tokens)} tokens at response ${response}`;
  const hasRoom = compactions.length * 200 < width;
  return {
    height: 240,
    marginBottom: 36,
    x: {
      label: "Response",
      labelArrow: false,
      ticks: width / 80,
      tickFormat: (n) => (n % 1 ? "" : count(n)),
      tickSize: 0,
    },
    y: { label: "Tokens", labelArrow: false, grid: true, tickFormat: compact, ticks: 4, nice: true },
    marks: [
      areaY(context, { ...curve, fill: "var(--accent)", fillOpacity: 0.14 }),
      lineY(context, { ...curve, stroke: "var(--accent)", strokeWidth: 2, marker: context.length < 20 }),
      ruleY([0], { strokeOpacity: 0.4 }),
      ruleX(compactions, { x: between, stroke: "var(--warm)", strokeWidth: 1.5, strokeDasharray: "4 3" }),
      text(hasRoom ? compactions : [], {
        x: between,
        text: ({ trigger }) => trigger ?? "compacted",
        frameAnchor: "top",
        dy: -14,
        fill: "var(--warm)",
      }),
      tip(context, pointerX({ ...curve, title })),
    ],
  };
}
