import { type Context, definePlugin, type WriteAction } from "@capsule-hooks/sdk";
import {
  isSettlingDue,
  type Limits,
  layoutOf,
  noteAsked,
  noteWatched,
  type Pause,
  runningCalls,
} from "@capsule-hooks/snapshots/internal";
import { setUpCg } from "./cg.ts";

const MB = 1024 * 1024;
const DAY_MS = 24 * 60 * 60 * 1000;
/** The work stops itself well before this, and says what it left out. */
const timeoutMs = 25_000;

const shell = (): Promise<typeof import("./shell.ts")> => import("./shell.ts");

/** It hashes, and loading `node:crypto` costs more than a whole copy. */
const settle = async (ctx: Context, limits: Limits): Promise<void> => (await shell()).settle(ctx, limits);

export default definePlugin({
  name: "file-history",
  description: "Records what each edit and command changes, so that cg can show it and take it back exactly",
  canBlock: false,
  options: async () => (await import("./options.ts")).options,
  setup(api, { maxMegabytes, maxFileMegabytes, maxDays, maxFiles }) {
    const limits: Limits = {
      maxBytes: maxMegabytes * MB,
      maxAgeMs: maxDays * DAY_MS,
      maxFileBytes: Math.min(maxFileMegabytes, maxMegabytes) * MB,
      maxFiles,
    };

    const where = { readOnly: false };

    setUpCg(api);
    api.command({
      name: "catch-up",
      description: "List the project's files, so that the first command need not. ch init runs this",
      hidden: true,
      warmsUp: true,
      async run({ flags }, ctx) {
        ctx.progress("Listing the project's files");
        await orWarn(ctx, async () => (await shell()).prepare(ctx, limits, flags.resident === true));
      },
    });
    // Going last, these see the call that will really run, and then what formatters made of its files.
    api.before("write", { last: true }, (write, ctx) => orWarn(ctx, () => copy("before", write, ctx, limits)));
    api.after("write", { last: true, always: true }, (write, ctx) =>
      orWarn(ctx, () => copy("after", write, ctx, limits)),
    );
    api.before("shell", { last: true, where, timeoutMs }, (call, ctx) =>
      orWarn(ctx, async () => (await shell()).checkpoint(call, ctx, limits)),
    );
    api.detectWrites((call, ctx) => orWarn(ctx, async () => (await shell()).record(call, ctx, limits)), { timeoutMs });
    api.after("shell", { last: true, always: true, where }, (call, ctx) =>
      orWarn(ctx, async () => (await shell()).conclude(call, ctx, limits)),
    );

    // The client reports no end of a call that was denied or interrupted.
    const close = async (ctx: Context, how: Pick<Pause, "hasBackground" | "isInterrupt"> = {}): Promise<undefined> => {
      const pause: Pause = { session: ctx.session.id ?? "", agent: ctx.session.agentId, ...how };
      if (runningCalls(layoutOf(ctx.store)).some(({ session }) => session === pause.session))
        await (await shell()).close(pause, ctx, limits);
    };
    for (const event of ["PermissionRequest", "PermissionDenied"] as const)
      api.on(event, { optional: true }, ({ sessionId, agentId }, ctx) =>
        orWarn(ctx, async () => noteAsked(layoutOf(ctx.store), sessionId, agentId)),
      );
    api.on("Interrupt", { optional: true }, (_, ctx) => orWarn(ctx, () => close(ctx, { isInterrupt: true })));
    api.on("UserPromptSubmit", ({ sessionId }, ctx) => {
      announce(sessionId, ctx, limits);
      return orWarn(ctx, () => close(ctx));
    });
    api.on("SubagentStop", { optional: true }, (_, ctx) => orWarn(ctx, () => close(ctx)));
    api.on("SessionEnd", { optional: true }, (_, ctx) =>
      orWarn(ctx, async () => {
        await close(ctx, { hasBackground: false });
        await settle(ctx, limits);
      }),
    );
    api.on("Stop", ({ backgroundTasks = [] }, ctx) =>
      orWarn(ctx, async () => {
        await close(ctx, { hasBackground: backgroundTasks.some(({ command }) => command !== undefined) });
        if (isSettlingDue(layoutOf(ctx.store), limits)) await settle(ctx, limits);
      }),
    );
  },
});

/** Tells cg and the guards that this session has checkpoints, and how much they hold. */
function announce(sessionId: string, { session, store, log }: Context, limits: Limits): void {
  try {
    if (session.state.once(`watched ${limits.maxBytes} ${limits.maxFileBytes}`)) noteWatched(store, sessionId, limits);
  } catch (error) {
    log.note(`cg will take this session for one with no checkpoints: ${(error as Error).message}.`);
  }
}

/** Copies the file of a file tool. A command's files are found by comparing the tree. */
async function copy(
  moment: "before" | "after",
  write: WriteAction | WriteAction<"after">,
  ctx: Context,
  limits: Limits,
): Promise<void> {
  if (write.commandLine !== undefined) return;
  const isFull = await (await import("./edits.ts")).copyFileOf(moment, write, ctx, limits);
  if (isFull) await settle(ctx, limits);
}

/** A call goes ahead without its checkpoint. */
async function orWarn<Result>(ctx: Context, work: () => Promise<Result>): Promise<Result | undefined> {
  try {
    return await work();
  } catch (error) {
    const { code, message, syscall } = error as NodeJS.ErrnoException;
    if (!syscall) throw error;
    // Such a path fails in the tool too, which says so itself.
    const isBadPath = syscall === "stat" && (code === "ENOTDIR" || code === "ELOOP" || code === "ENAMETOOLONG");
    if (isBadPath) ctx.log.note(`No snapshot: ${message}.`);
    else
      ctx.log.warn(
        `A checkpoint could not be kept, so cg may be unable to undo a change (${code} in ${ctx.store.path("checkpoints", "backup")}). Check the disk's space and permissions.`,
      );
    return undefined;
  }
}
