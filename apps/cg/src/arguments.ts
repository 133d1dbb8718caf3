import { InvalidArgumentError } from "commander";

export function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text.trim())) throw new InvalidArgumentError("Give a whole number from 1 up.");
  return Number(text);
}

/** Takes the year first, with or without separators, since 03/04 is a different day in different countries. */
export function parseDay(text: string): string {
  const parts = /^(\d{4})(?:[-/.](\d\d?)[-/.](\d\d?)|(\d\d)(\d\d))$/.exec(text.trim())?.slice(1).filter(Boolean);
  const day = parts?.map((part) => part.padStart(2, "0")).join("-");
  if (!day || new Date(day).toJSON()?.slice(0, 10) !== day)
    throw new InvalidArgumentError("Give a date with the year first, such as 2026-03-31.");
  return day;
}
