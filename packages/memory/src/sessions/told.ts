// Several plugins give Claude notes from one store. This keeps them from repeating each other, or a withdrawn note.
import type { Context, HandlerOptions } from "@capsule-hooks/sdk";
import { viewSession } from "./log.ts";
import { tryRecord } from "./record.ts";
import { MAIN_AGENT } from "./session.ts";

/** For a handler that brings the notes up to date, as by reading a person's edits. It ends before any are offered. */
export const UPDATES_NOTES: HandlerOptions = { first: true, queue: "update-notes" };

/** For a handler that gives Claude notes. It sees what those before it have marked as told. */
export const OFFERS_NOTES: HandlerOptions = { queue: "offer-notes" };

interface Tellable {
  id: string;
  outdated: boolean;
}

/** A note that has since become outdated is news again. */
export const toldKey = ({ id, outdated }: Tellable): string => (outdated ? `${id}!` : id);

/** The keys of the notes in this agent's context. It is kept in the session's log, so that all plugins share it. */
export function toldKeys(ctx: Context): Set<string> {
  const { id, agentId = MAIN_AGENT } = ctx.session;
  return new Set(id === undefined ? [] : viewSession(ctx, id).told[agentId]);
}

export function untold<Note extends Tellable>(ctx: Context, notes: readonly Note[]): Note[] {
  const told = notes.length > 0 ? toldKeys(ctx) : undefined;
  return notes.filter((note) => !told?.has(toldKey(note)));
}

export function markTold(ctx: Context, notes: readonly Tellable[]): void {
  if (notes.length === 0) return;
  tryRecord(ctx, { is: "told", agent: ctx.session.agentId ?? MAIN_AGENT, keys: notes.map(toldKey), at: Date.now() });
}
