// A command that changed nothing leaves no operation, and neither does one that nothing watched. This tells them apart.
import { join } from "node:path";
import { appendTo, readSmallFile } from "@capsule-hooks/files/internal";
import type { Store } from "@capsule-hooks/sdk";
import { layoutOf } from "./layout.ts";
import type { Limits } from "./project.ts";

/** Each line is a time and a session's id. The name has the format's version. */
const LOG = "sessions-1";

export function noteWatched(store: Store, session: string, limits: Limits): void {
  const layout = layoutOf(store);
  layout.write("notes", "limits", limits);
  const file = join(layout.directory("notes"), LOG);
  // The break comes first, so that a line which a kill cut short spoils no other.
  appendTo(file, `\n${Date.now()} ${session}`);
}

/** The limits that file-history was last on with, since a guard cannot see another plugin's options. */
export const watchedLimits = (store: Store): Limits | undefined => layoutOf(store).read("notes", "limits");

/** The sessions in which file-history was on, each with the time from which it was. */
export function watchedSessions(store: Store): { session: string; since: number }[] {
  const log = readSmallFile(layoutOf(store).path("notes", LOG), Number.POSITIVE_INFINITY) ?? "";
  return [...log.matchAll(/^(\d+) (.+)$/gm)].map(([, since, session = ""]) => ({ session, since: Number(since) }));
}
