import { isAbsolute } from "node:path";
import type { Note } from "@capsule-hooks/memory";
import type { Context } from "@capsule-hooks/sdk";
import { isSecretFile } from "@capsule-hooks/secrets/files";
import type { Options } from "./options.ts";

/** Only the user's own discoveries about this project ever leave the store. */
export const mayShare = (note: Note, options: Options): boolean =>
  note.kind === "discovery" && !note.global && note.author === undefined && (options.automatic || !note.automatic);

/** Whether a path means the same in every clone, and is safe both to name there and to read here. */
export const isShareablePath = (path: string): boolean =>
  !isAbsolute(path) && !/(?:^|[\\/])\.\.(?:[\\/]|$)|^[a-z]:|\p{Cc}/iu.test(path) && !isSecretFile(path);

/** Takes this machine's folders out of a text. */
export function portable(text: string, { projectRoot, env }: Context): string {
  const relative = text.replaceAll(`${projectRoot}/`, "");
  return env.HOME && env.HOME !== "/" ? relative.replaceAll(`${env.HOME}/`, "~/") : relative;
}
