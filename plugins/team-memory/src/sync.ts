// Brings the store and the team's folder into step, and gives Claude the best of what came in.
import { gitFoldersOf } from "@capsule-hooks/git/internal";
import { clean, markTold, noteRows, openNotebook, presentBlock, readNotes, untold } from "@capsule-hooks/memory";
import { hasDatabase } from "@capsule-hooks/memory/internal";
import { type Answer, addContext, type Context } from "@capsule-hooks/sdk";
import { Exchange, type Tally, unshared } from "./exchange.ts";
import { TeamFolder } from "./folder.ts";
import type { Options } from "./options.ts";
import { git, mayShare, shareableTest } from "./repository.ts";

/** The newest of the user's discoveries that are looked at, which bounds the work however many there are. */
const OWN_NOTES = 1000;
const NOTE_LENGTH = 300;

/** Reads the team's files into the store, and writes the user's discoveries to files. It never commits. */
export async function syncTeam(ctx: Context, options: Options): Promise<Tally> {
  const openFolder = (): TeamFolder => new TeamFolder(ctx.projectRoot, options.folder);
  if (!hasDatabase(ctx, "repository") && openFolder().ids().length === 0)
    return { read: 0, withdrawn: 0, written: 0, deleted: 0 };
  const notebook = await openNotebook(ctx);
  const own = options.share ? notebook.discoveries({ limit: OWN_NOTES }).filter((note) => mayShare(note, options)) : [];
  const fresh = unshared(notebook, own).map(({ id }) => id);
  const author = fresh.length > 0 ? await authorName(ctx) : "";
  const isShareable = await shareableTest(ctx);

  const tally = notebook.transaction(() => {
    const exchange = new Exchange(ctx, notebook, openFolder(), isShareable);
    exchange.withdrawRemoved();
    exchange.readChanged(options.share);
    for (const note of notebook.byIds(fresh)) if (mayShare(note, options)) exchange.write(note, author);
    exchange.save();
    return exchange.tally;
  });
  if (tally.written > 0) await warnIfStranded(ctx, options);
  return tally;
}

async function authorName(ctx: Context): Promise<string> {
  const name = ctx.env.GIT_AUTHOR_NAME || (await git(ctx, ["config", "user.name"]).catch(() => ""));
  return clean(name, 60) || "a teammate";
}

async function warnIfStranded(ctx: Context, { folder }: Options): Promise<void> {
  if (!gitFoldersOf(ctx.projectRoot))
    ctx.log.warn(`This project is not in git, so ${folder} reaches no teammate. Run "git init".`);
  else if (await git(ctx, ["check-ignore", "--", `${folder}/note.md`]).catch(() => ""))
    ctx.log.warn(`Git ignores ${folder}, so it reaches no teammate. Change .gitignore, or the option "folder".`);
}

export function describeSync({ read, withdrawn, written, deleted }: Tally, { folder }: Options): string {
  const counts = Object.entries({ written, deleted, read, withdrawn }).filter(([, count]) => count > 0);
  if (counts.length === 0) return `Nothing to sync with ${folder}.`;
  const done = `Discoveries in ${folder}: ${counts.map(([verb, count]) => `${count} ${verb}`).join(", ")}.`;
  return written + deleted > 0 ? `${done} Review and commit that folder to share the change.` : done;
}

/** Those of the teammates' most useful discoveries that no other plugin has just given Claude. */
export async function offerTeamNotes(ctx: Context, { atStart }: Options): Promise<Answer | undefined> {
  const notes = untold(ctx, (await readNotes(ctx)).mostUseful(atStart, { byOthers: true }));
  if (notes.length === 0) return undefined;
  markTold(ctx, notes);
  return addContext(presentBlock("notes", "What the team knows", { DISCOVERY: noteRows(notes, NOTE_LENGTH) }));
}
