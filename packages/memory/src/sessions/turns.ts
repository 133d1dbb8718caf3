import type { Context } from "@capsule-hooks/sdk";

// The host runs the handlers of one event side by side. These queues order them, and are empty between calls.

type Queue = Map<string | undefined, Promise<unknown>>;

const tellers: Queue = new Map();
const updaters: Queue = new Map();

async function enqueue<Result>(queue: Queue, { session }: Context, work: () => Promise<Result>): Promise<Result> {
  const turn = (queue.get(session.id) ?? Promise.resolve()).then(work, work);
  queue.set(session.id, turn);
  try {
    return await turn;
  } finally {
    if (queue.get(session.id) === turn) queue.delete(session.id);
  }
}

/** Runs after the session's earlier turns, so that `work` sees what they have told Claude. */
export const inTurn = <Result>(ctx: Context, work: () => Promise<Result>): Promise<Result> =>
  enqueue(tellers, ctx, work);

/** Runs work that brings the notes up to date, such as reading a person's edits. */
export const whileUpdating = (ctx: Context, work: () => Promise<void>): Promise<void> => enqueue(updaters, ctx, work);

/** Waits for such work, so that Claude is not told a note that has just been withdrawn. */
export const updatesSettled = (ctx: Context): Promise<void> => whileUpdating(ctx, async () => {});
