export { readUsage, sessionUsage, type UsageOptions } from "./read.ts";
export { UNLISTED } from "./tally.ts";
export { groupUsage, type Tokens, totalUsage, type UsageGrouping, type UsageRow, type UsageTotals } from "./totals.ts";
