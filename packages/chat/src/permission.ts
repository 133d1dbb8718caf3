import { type Answer, block, grantPermission, type HookRequest } from "@capsule-hooks/sdk";
import { type Asked, ask, type Reading } from "./ask.ts";
import { isAway } from "./away.ts";
import { awaitsReplies, type Chat, deliver } from "./chat.ts";
import { duration } from "./format.ts";
import { holdBack, markAnnounced } from "./notices.ts";
import { showRequest } from "./request.ts";
import type { Reply } from "./service.ts";
import { watchCall } from "./terminal.ts";
import { turnOf } from "./turn.ts";
import { parseVerdict } from "./verdict.ts";

export async function onPermissionRequest(
  event: HookRequest<"PermissionRequest">,
  chat: Chat,
): Promise<Answer | undefined> {
  const { ctx, settings } = chat;
  const { takes, ...notice } = showRequest(event, chat);
  const isEarly = chat.calledAt - (turnOf(ctx).startedAt ?? 0) < settings.minTurnSeconds * 1000;
  if (isEarly && !isAway(ctx)) return void holdBack(chat, notice);
  markAnnounced(chat);
  if (takes === "nothing" || !awaitsReplies(chat)) return void (await deliver(chat, notice));

  const within = `in the thread within ${duration(settings.waitSeconds * 1000)}.`;
  const hint = (number: number): string =>
    takes === "text" ? `Answer ${within}` : `Reply ${choices(number)} ${within}`;
  return ask(chat, {
    subject: JSON.stringify([event.toolName, event.toolInput]),
    notice: (number) => ({ ...notice, lines: [...(notice.lines ?? []), hint(number)] }),
    read: (reply, asked) => (takes === "text" ? readText(reply, asked, chat) : readVerdict(reply, asked, chat)),
    isOvertaken: watchCall(event, chat.calledAt),
    farewell: (number) => `No longer waiting for ${takes === "text" ? "an answer" : `r${number}`} here.`,
  });
}

const choices = (number: number): string => `\`yes r${number}\` or \`no r${number}\``;

function readVerdict(
  reply: Reply,
  { number, thread, messageIds }: Asked,
  { ledger, provider }: Chat,
): Reading | undefined {
  const verdict = parseVerdict(reply.text);
  const open = ledger.questionsBefore(thread, reply.id);
  const quotesThis = reply.inReplyTo !== undefined && messageIds.includes(reply.inReplyTo);
  const quotesAnother = reply.inReplyTo !== undefined && !quotesThis;

  if (verdict?.number !== undefined && verdict.number !== number)
    return open.includes(verdict.number) ? undefined : { remark: `r${verdict.number} is not waiting for an answer.` };
  const hasRivals = open.some((other) => other !== number);
  // Another question may take what is no verdict, or what quotes it.
  if (hasRivals && (!verdict || (quotesAnother && verdict.number === undefined))) return undefined;
  if (!verdict) return { remark: `Reply ${choices(number)}. A reason may follow the no.` };
  if (verdict.number === undefined && !quotesThis && (hasRivals || quotesAnother))
    return { remark: `Say which request you mean, as in ${choices(number)}.` };

  if (verdict.approves)
    return { answer: grantPermission(`Approved from ${provider.title}.`), remark: `Approved r${number}.` };
  const advice = verdict.reason ? `They said: ${verdict.reason}` : "Do not try it again; ask them what to do instead.";
  return { answer: block(`The user denied this from ${provider.title}. ${advice}`), remark: `Denied r${number}.` };
}

/** Only the terminal can fill in the tool's form, so the answer reaches Claude as the reason for closing it. */
function readText(reply: Reply, { number, thread }: Asked, { ledger, provider }: Chat): Reading | undefined {
  const verdict = parseVerdict(reply.text);
  const hasRivals = ledger.questionsBefore(thread, reply.id).some((other) => other !== number);
  if (verdict && (hasRivals || verdict.number !== undefined)) return undefined;
  const reason = `The user answered from ${provider.title}, so do not ask again. Their answer:\n\n${reply.text}`;
  return { answer: block(reason), remark: "Passed on to Claude." };
}
