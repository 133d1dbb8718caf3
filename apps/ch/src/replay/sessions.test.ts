import { expect, test } from "vitest";
import { parseSince } from "./sessions.ts";

const day = new Date(2026, 2, 4).getTime();

test.each([
  ["90m", -90 * 60_000],
  ["12H", -12 * 3_600_000],
  ["2 weeks ago", -14 * 86_400_000],
  ["2026-03-04", day],
  [" 2026/3/4 ", day],
  ["20260304", day],
  ["2026-03-04 09:30", new Date(2026, 2, 4, 9, 30).getTime()],
  ["2026-03-04T09:30:00.000Z", Date.UTC(2026, 2, 4, 9, 30)],
])("%s is read", (text, at) => expect(parseSince(text, 0)).toBe(at));

test.each(["", "7", "03/04/2026", "2026-02-30", "2026-13-01", "2026-12", "2026111", "3 moons"])(
  "%j is refused",
  (text) => expect(() => parseSince(text)).toThrow("--since cannot read"),
);
