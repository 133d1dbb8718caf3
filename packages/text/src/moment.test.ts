import { expect, test } from "vitest";
import { parseMoment } from "./moment.ts";

const local = (text) => new Date(text).getTime();
/** A Friday. */
const NOW = local("2026-07-31T15:30");

test.each([
  ["now", "2026-07-31T15:30"],
  ["today", "2026-07-31T00:00"],
  [" Yesterday ", "2026-07-30T00:00"],
  ["3 days ago", "2026-07-28T15:30"],
  ["3.days.ago", "2026-07-28T15:30"],
  ["three days ago", "2026-07-28T15:30"],
  ["the last 3 days", "2026-07-28T15:30"],
  ["an hour ago", "2026-07-31T14:30"],
  ["90m", "2026-07-31T14:00"],
  ["last week", "2026-07-24T15:30"],
  ["last month", "2026-06-30T15:30"],
  ["2mo", "2026-05-31T15:30"],
  ["1y", "2025-07-31T15:30"],
  ["this week", "2026-07-27T00:00"],
  ["this month", "2026-07-01T00:00"],
  ["this year", "2026-01-01T00:00"],
  ["tue", "2026-07-28T00:00"],
  ["Friday", "2026-07-31T00:00"],
  ["last Friday", "2026-07-24T00:00"],
  ["3 June", "2026-06-03T00:00"],
  ["Dec 24th", "2025-12-24T00:00"],
  ["June 3, 2024", "2024-06-03T00:00"],
  ["2026/3/4", "2026-03-04T00:00"],
  ["2026-03-04 09:15", "2026-03-04T09:15"],
  ["2026-03-04t09:15:00z", "2026-03-04T09:15:00Z"],
])("%j is %s", (text, moment) => {
  expect(parseMoment(text, NOW)).toBe(local(moment));
});

test.each([
  ["yesterday", "2026-07-30T23:59:59.999"],
  ["20260304", "2026-03-04T23:59:59.999"],
  ["2026-03-04 09:15", "2026-03-04T09:15"],
  ["this week", "2026-07-31T15:30"],
  ["1d", "2026-07-30T15:30"],
])("as an end, %j is %s", (text, moment) => {
  expect(parseMoment(text, NOW, "end")).toBe(local(moment));
});

test.each([
  "",
  "7",
  "soon",
  "next week",
  "last",
  "June",
  "31 June",
  "03/04/2026",
  "2026-12",
  "2026-02-30",
  "2026-03-04 25:00",
])("%j is refused", (text) => expect(parseMoment(text, NOW)).toBeUndefined());
