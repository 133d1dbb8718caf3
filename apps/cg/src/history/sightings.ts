import { basename, resolve } from "node:path";
import { type Activity, type FileOperation, isObject } from "@capsule-hooks/transcript";
import { clientIsAtLeast } from "./record.ts";

/** The earliest client that was seen to mark an edit of a file that Claude had not read. */
const MARKS_UNREAD_FILES = "2.1.358";

/** How Claude may have come to see a file: by Read, through the shell, or by an `@` in a prompt. */
type Sighting = { path: string; isMissing: boolean } | { text: string };

export interface Sightings {
  add(activity: Activity): void;
  /** Whether the file that an edit filled was there before it, if the session so far shows that. */
  existedBefore(operation: FileOperation): boolean | undefined;
}

/** The client gives the same account of an edit that fills an empty file as of one that creates the file. */
export function trackSightings(): Sightings {
  const sightings: Sighting[] = [];
  return {
    add(activity) {
      if (activity.kind === "prompt") {
        for (const text of activity.prompt.text.match(/@(?:"[^"]*"|\S+)/g) ?? []) sightings.push({ text });
        return;
      }
      const { name, input, result, cwd = "" } = activity.call;
      if (typeof input.command === "string") sightings.push({ text: input.command });
      if (name !== "Read" || typeof input.file_path !== "string" || !result) return;
      if (!result.isError || result.text.includes("File does not exist"))
        sightings.push({ path: resolve(cwd, input.file_path), isMissing: result.isError });
    },
    existedBefore({ path, result, clientVersion }) {
      if (!isObject(result?.output)) return undefined;
      if (result.output.contentNotInModelContext) return true;
      const name = basename(path);
      const last = sightings.findLast((seen) => ("path" in seen ? seen.path === path : seen.text.includes(name)));
      if (last) return "path" in last ? !last.isMissing : undefined;
      return clientIsAtLeast(clientVersion, MARKS_UNREAD_FILES) ? false : undefined;
    },
  };
}
