export interface Verdict {
  approves: boolean;
  /** The request that it names, as in `yes r12`. */
  number: number | undefined;
  /** What follows a denial. */
  reason: string;
}

const APPROVAL = /^(?:yes|y|approved?|allow|ok|okay|👍|✅|:\+1:|:white_check_mark:)(?:[\s,]+r(\d+))?[\s.!]*$/iu;
const DENIAL = /^(?:(?:no|n|deny|denied|reject)\b|👎|❌|:-1:|:x:)(?:[\s,]+r(\d+)\b)?[\s,.:;!-]*(.*)$/isu;

/** An approval must be the whole reply: "yes, but keep the logs" does not approve the command as it stands. */
export function parseVerdict(reply: string): Verdict | undefined {
  const text = reply.trim().replace(/^`(.*)`$/, "$1");
  const approval = APPROVAL.exec(text);
  const [match, number, reason = ""] = approval ?? DENIAL.exec(text) ?? [];
  return match ? { approves: approval !== null, number: number ? Number(number) : undefined, reason } : undefined;
}
