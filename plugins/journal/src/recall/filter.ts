// What the flags of `ch recall` let through.
import { resolve } from "node:path";
import { statsOf } from "@capsule-hooks/files/internal";
import { clean, type Note, toCategory } from "@capsule-hooks/memory";
import { type HistoryFilter, PASSAGE_KINDS } from "@capsule-hooks/memory/internal/history";
import { projectPath } from "@capsule-hooks/paths/internal";
import { UserError } from "@capsule-hooks/sdk";
import { parseMoment } from "@capsule-hooks/text/internal/moment";

export interface FilterFlags {
  since?: string;
  until?: string;
  file?: string;
  kind?: string;
}

export interface Filter {
  /** Absent if no passage can pass. */
  history?: HistoryFilter;
  /** Absent if no note can pass. */
  passes?(note: Note): boolean;
  /** With no query, summaries are listed only if their kind is asked for. */
  listsSummaries?: boolean;
}

const KINDS = `history, ${PASSAGE_KINDS.join(", ")}, note, discovery, summary, or a category such as decision`;

export function filterOf(flags: FilterFlags, projectRoot: string, cwd: string): Filter {
  const since = momentOf("--since", flags.since, "start");
  const until = momentOf("--until", flags.until, "end");
  const file = flags.file === undefined ? undefined : pathOf(flags.file, projectRoot, cwd);
  const isWithin = ({ at, files }: Note): boolean =>
    at >= (since ?? at) &&
    at <= (until ?? at) &&
    (file === undefined || files.some(({ path }) => `/${path}/`.includes(`/${file}/`)));
  if (flags.kind === undefined) return { history: { since, until, file }, passes: isWithin };

  const word = flags.kind.trim().toLowerCase().replace(/ies$/, "y").replace(/s$/, "");
  const kind = PASSAGE_KINDS.find((each) => each === word);
  if (kind || word === "history") return { history: { since, until, file, kind } };
  const category = toCategory(word);
  if (!category && !["note", "discovery", "summary"].includes(word))
    throw new UserError(`"${clean(flags.kind, 40)}" is not a kind. Use ${KINDS}.`);
  return {
    passes: (note) => isWithin(note) && (word === "note" || note.kind === word || note.category === category),
    listsSummaries: word === "summary" || word === "note",
  };
}

function momentOf(flag: string, given: string | undefined, edge: "start" | "end"): number | undefined {
  const at = given === undefined ? undefined : parseMoment(given, Date.now(), edge);
  if (given === undefined || at !== undefined) return at;
  throw new UserError(
    `${flag} cannot read "${clean(given, 40)}". Give a span such as 12h, 7d or 2w, or a day such as yesterday or 2026-03-14.`,
  );
}

/** A file that has gone, or a bare name, is taken as it was typed. The whole project is no filter. */
function pathOf(given: string, projectRoot: string, cwd: string): string | undefined {
  const near = resolve(cwd, given);
  const path = projectPath(projectRoot, statsOf(near) ? near : given);
  return path === "." ? undefined : path;
}
