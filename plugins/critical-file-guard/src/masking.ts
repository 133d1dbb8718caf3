// Keeps secret values out of what Claude is shown, and the masks that stand for them out of files.
import { readSmallFile } from "@capsule-hooks/files/internal";
import {
  type Answer,
  block,
  type Context,
  type HookRequest,
  type ShellAction,
  tellUser,
  type WriteAction,
} from "@capsule-hooks/sdk";
import { type Masked, maskOf } from "@capsule-hooks/secrets/internal";
import { maskerFor } from "./masker.ts";
import type { Options } from "./options.ts";
import { Policy } from "./policy.ts";
import { takeUnmasked } from "./unmasked.ts";

const MAX_FILES = 50;
const MAX_LISTED = 5;

function listOf(found: readonly Masked[]): string {
  const names = [...new Set(found.map(({ name, from }) => (from && from !== name ? `${name} (from ${from})` : name)))];
  return names.slice(0, MAX_LISTED).join(", ") + (names.length > MAX_LISTED ? " and more" : "");
}

/** Without those that lie inside one listed before. */
const distinct = (found: readonly Masked[]): Masked[] =>
  [...new Map(found.toReversed().map((each) => [each.end, each])).values()].reverse();

export async function outputFilter(
  event: HookRequest<"PostToolUse"> | undefined,
  options: Options,
  ctx: Context,
): Promise<((text: string) => string) | undefined> {
  if (event && takeUnmasked(event, options, ctx)) return undefined;
  const masker = maskerFor(await Policy.load(options, ctx), event?.cwd, ctx);
  return (text) => {
    const found = masker.find(text);
    if (found.length === 0) return text;
    ctx.log.note(`Masked ${listOf(distinct(found))}.`);
    return masker.mask(text, found);
  };
}

/** What is still in a failed command's output has got past the filter, and has reached Claude. */
export function reportShown({ outcome, cwd }: ShellAction<"after">, policy: Policy, ctx: Context): Answer | undefined {
  const found = maskerFor(policy, cwd, ctx).find(outcome.output);
  if (found.length === 0) return undefined;
  return tellUser(
    `A command that failed showed Claude ${listOf(distinct(found))}, and its output could not be masked. Consider changing those secrets.`,
  );
}

const countIn = (text: string, part: string): number => text.split(part).length - 1;

export async function guardMask(write: WriteAction, options: Options, ctx: Context): Promise<Answer | undefined> {
  const { previousContent: previous, content, path } = write;
  if (!previous) return undefined;
  const policy = await Policy.load(options, ctx);
  const found = maskerFor(policy, write.event.cwd, ctx).find(previous);
  const written = found.length > 0 ? (content ?? textCarriedBy(write)) : "";
  const lost = found.filter((each) => {
    const [mask, value] = [maskOf(each), previous.slice(each.start, each.end)];
    if (content === undefined) return written.includes(mask);
    return countIn(content, mask) > countIn(previous, mask) && countIn(content, value) < countIn(previous, value);
  });
  if (!lost[0]) return undefined;
  return block(
    `This would write ${maskOf(lost[0])} over the real value in ${policy.display(path)}, and the secret would be lost. That text is only a mask in what you are shown. Edit the other parts of the file, and leave that value as it is.`,
  );
}

/** What a write of unknown content may bring: the call's own text, and that of the files which it copies or moves. */
function textCarriedBy({ event, sameCall, path }: WriteAction): string {
  const sources = sameCall.filter((each) => each.kind === "read" || (each.kind === "write" && each.removed));
  const texts = sources
    .slice(0, MAX_FILES)
    .map((each) => ("path" in each && each.path !== path ? readSmallFile(each.path) : ""));
  return [JSON.stringify(event.toolInput), ...texts].join("\n");
}
