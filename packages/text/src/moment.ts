const UNIT_MS: Record<string, number> = { m: 60_000, h: 3_600_000, d: 86_400_000, w: 604_800_000 };
const COUNTS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");
const WEEKDAYS = "sunday monday tuesday wednesday thursday friday saturday".split(" ");
const MONTHS = "january february march april may june july august september october november december".split(" ");
const SPAN =
  /^(?:(?:the )?(?:last|past) (?:(\d+|[a-z]+) )?|(\d+)[ .]?|([a-z]+) )(m|min(?:ute)?s?|h|hrs?|hours?|d|days?|w|wks?|weeks?|mo|months?|y|yrs?|years?)(?:[ .]ago)?$/;

/**
 * A span back from now, a local day, or a time. In digits the year comes first, since 03/04 differs between countries.
 * `edge` says which end of a day is meant.
 */
export function parseMoment(
  given: string,
  now: number = Date.now(),
  edge: "start" | "end" = "start",
): number | undefined {
  const text = given.trim().toLowerCase().replace(/\s+/g, " ");
  const today = new Date(new Date(now).setHours(0, 0, 0, 0));
  const day = dayInDigits(text) ?? dayNear(text, today) ?? dayWithMonth(text, today);
  if (day) return edge === "start" ? day.getTime() : day.setHours(23, 59, 59, 999);
  if (text === "now") return now;
  if (/^this (?:week|month|year)$/.test(text)) return edge === "start" ? startOf(text, today) : now;
  const at = spanBack(text, now) ?? timeInDigits(text);
  return Number.isNaN(at) ? undefined : at;
}

function spanBack(text: string, now: number): number | undefined {
  const [, last, digits, word, unit] = SPAN.exec(text) ?? [];
  const typed = last ?? digits ?? word ?? "a";
  const count = /^\d/.test(typed) ? Number(typed) : COUNTS.indexOf(typed.replace(/^an?$/, "one"));
  if (!unit || count < 0) return undefined;
  if (!/^(?:mo|y)/.test(unit)) return now - count * (UNIT_MS[unit.charAt(0)] ?? 0);
  const then = new Date(now);
  const date = then.getDate();
  then.setMonth(then.getMonth() - count * (unit.startsWith("y") ? 12 : 1));
  // A month before 31 March is the end of February.
  return then.getDate() === date ? then.getTime() : then.setDate(0);
}

/** A week starts on Monday. */
function startOf(period: string, today: Date): number {
  if (period.endsWith("week")) return today.setDate(today.getDate() - ((today.getDay() + 6) % 7));
  return today.setMonth(period.endsWith("year") ? 0 : today.getMonth(), 1);
}

const indexOfName = (names: string[], start: string): number =>
  start.length < 3 ? -1 : names.findIndex((name) => name.startsWith(start));

/** A weekday is the latest one, which with "last" is not today. */
function dayNear(text: string, today: Date): Date | undefined {
  const weekday = indexOfName(WEEKDAYS, text.replace(/^last /, ""));
  const sinceWeekday = (today.getDay() - weekday + 7) % 7 || (text.startsWith("last ") ? 7 : 0);
  const back = weekday < 0 ? ["today", "yesterday"].indexOf(text) : sinceWeekday;
  return back < 0 ? undefined : new Date(today.getFullYear(), today.getMonth(), today.getDate() - back);
}

/** With no year, it is the latest such day. */
function dayWithMonth(text: string, today: Date): Date | undefined {
  const [, before, name = "", after, year] =
    /^(?:(\d\d?)(?:st|nd|rd|th)? )?([a-z]+)\.?(?: (\d\d?)(?:st|nd|rd|th)?)?(?:,? (\d{4}))?$/.exec(text) ?? [];
  const month = indexOfName(MONTHS, name);
  if (month < 0 || Boolean(before) === Boolean(after)) return undefined;
  const date = Number(before ?? after);
  const isStillToCome = new Date(today.getFullYear(), month, date) > today;
  return realDay(year ? Number(year) : today.getFullYear() - Number(isStillToCome), month, date);
}

function dayInDigits(text: string): Date | undefined {
  // A month needs both its digits or a mark after it, or 2026-12 would be 2 January.
  const [, year, month, date] = /^(\d{4})[-/.]?(\d\d|\d(?=[-/.]))[-/.]?(\d\d|(?<=[-/.])\d)$/.exec(text) ?? [];
  return year ? realDay(Number(year), Number(month) - 1, Number(date)) : undefined;
}

/** `Date` takes 30 February for a day in March. */
function realDay(year: number, month: number, date: number): Date | undefined {
  const day = new Date(year, month, date);
  return day.getMonth() === month ? day : undefined;
}

function timeInDigits(text: string): number | undefined {
  const [, digits = "", time = ""] = /^(.+?)[t ](\d\d:.+)$/.exec(text) ?? [];
  const day = dayInDigits(digits);
  if (!day) return undefined;
  const date = new Date(Date.UTC(day.getFullYear(), day.getMonth(), day.getDate())).toISOString().slice(0, 10);
  return Date.parse(`${date}T${time.toUpperCase()}`);
}
