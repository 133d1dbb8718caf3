import type { Settings } from "./options.ts";

export interface Limit {
  max: number;
  advise: number;
}

const ADVICE_SHARE = 0.6;

export function toLimit(setting: Settings["limits"][string]): Limit {
  if (setting === false) return { max: Infinity, advise: Infinity };
  const { max, advise } = typeof setting === "number" ? { max: setting, advise: undefined } : setting;
  return { max, advise: Math.min(advise ?? Math.ceil(max * ADVICE_SHARE), max + 1) };
}

/** Below this many lines, no limit has anything to say. */
export const lowestThreshold = (settings: Settings): number =>
  Math.min(...[settings, ...Object.values(settings.limits)].map((setting) => toLimit(setting).advise));
