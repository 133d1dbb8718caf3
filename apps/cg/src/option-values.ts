// Turns what was typed after an option into its value.
import { parseMoment } from "@capsule-hooks/text/internal/moment";
import { CLIENT_TITLES } from "@capsule-hooks/transcript/internal";
import { InvalidArgumentError } from "commander";

export const CLIENT_NAMES: string[] = Object.keys(CLIENT_TITLES);

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text.trim())) throw new InvalidArgumentError("Give a whole number from 1 up.");
  return Number(text);
}

export function parseClients(text: string, earlier: string[] = []): string[] {
  const typed = text.toLowerCase().match(/[^\s,]+/g) ?? [];
  const names = typed.flatMap((name) => (name === "all" ? CLIENT_NAMES : name));
  if (names.length > 0 && names.every((name) => CLIENT_NAMES.includes(name))) return [...earlier, ...names];
  throw new InvalidArgumentError(`Give ${CLIENT_NAMES.join(", ")} or all, or several with commas between them.`);
}

export function parseSince(text: string): number {
  const at = parseMoment(text, Date.now());
  if (at !== undefined) return at;
  throw new InvalidArgumentError(
    "Give a span such as 12h, 7d or 2w, or a date with the year first, such as 2026-03-31.",
  );
}

/** Takes the year first, with or without separators, since 03/04 is a different day in different countries. */
export function parseDay(text: string): string {
  const parts = /^(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))$/.exec(text.trim())?.slice(1).filter(Boolean);
  const day = parts?.map((part) => part.padStart(2, "0")).join("-");
  if (!day || new Date(day).toJSON()?.slice(0, 10) !== day)
    throw new InvalidArgumentError("Give a date with the year first, such as 2026-03-31.");
  return day;
}
