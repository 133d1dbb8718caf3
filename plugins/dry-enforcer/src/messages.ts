import type { Entry } from "./catalog/catalog.ts";
import type { Printed } from "./change.ts";
import type { Family } from "./languages.ts";
import type { Match } from "./matching/match.ts";

export interface Finding extends Match {
  added: Printed;
}

const MAX_COPIES = 5;
const MAX_ADVICE = 3;

export const placeOf = ({ path, line }: Pick<Entry, "path" | "line">): string => `${path}:${line}`;

export const describe = ({ signature, exported }: Pick<Entry, "signature" | "exported">): string =>
  `${signature} (${exported ? "exported" : "not exported"})`;

const labelOf = ({ name, line }: Printed): string => (name ? `\`${name}\`` : `The function at line ${line}`);

export function refusalOf(copies: readonly Finding[], family: Family): string {
  const comment = family === "python" ? "#" : "//";
  const shown = copies.slice(0, MAX_COPIES);
  const origin = copies[0]?.entry.path;
  const lines = shown.flatMap(({ added, entry, score }) => [
    `${labelOf(added)} is ${score < 1 ? "a near copy" : "a copy"} of \`${entry.name}\`. Use existing: ${placeOf(entry)}`,
    `  ${describe(entry)}`,
  ]);
  if (copies.length > shown.length) lines.push(`${copies.length - shown.length} more functions are copies too.`);
  const steps = [
    shown.some(({ entry }) => !entry.exported) && "export it if this file cannot reach it",
    shown.some(({ score }) => score < 1) && "extend it if it falls short",
  ].filter(Boolean);
  lines.push(
    `Call the existing function instead${steps.length > 0 ? `: ${steps.join(", and ")}` : ""}. The same edit will be blocked again.`,
    `To move it, either delete the original first, or put \`${comment} dry-ok: moving from ${origin}\` above the new one, then delete the original and that comment.`,
    `To keep a deliberate copy, put \`${comment} dry-ok: <reason>\` above it.`,
  );
  if (copies.length > 1) lines.push(`One \`${comment} dry-ok-file: <reason>\` covers a whole file.`);
  return lines.join("\n");
}

export function adviceOn(findings: readonly Finding[]): string {
  const lines = findings.slice(0, MAX_ADVICE).map(({ added, entry, verdict }) => {
    const relation = verdict === "copy" ? "is a copy of" : "resembles";
    return `${labelOf(added)} ${relation} ${placeOf(entry)}: ${describe(entry)}`;
  });
  return [...lines, "If they do the same job, use or extend the existing function."].join("\n");
}
