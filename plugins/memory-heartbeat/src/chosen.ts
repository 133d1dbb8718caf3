import { resolve } from "node:path";
import { readText } from "@capsule-hooks/memory";
import { realPath } from "@capsule-hooks/paths/internal";
import { type Context, UserError } from "@capsule-hooks/sdk";
import { redact } from "@capsule-hooks/secrets/redact";
import { secretTest } from "@capsule-hooks/source/internal";
import { clip } from "@capsule-hooks/text/internal";
import type { Options } from "./options.ts";

/** The files share this, which leaves room for other plugins under the client's limit. */
const FILES_LENGTH = 6000;

/** The user's rules and files, one passage each. A file that cannot be sent is left out, and the user is told. */
export async function chosenText(ctx: Context, { rules, files }: Options): Promise<string[]> {
  const passages = rules.length > 0 ? [["The user's standing rules:", ...rules].join("\n- ")] : [];
  for (const name of files) {
    try {
      const text = redact(await readChosen(ctx, resolve(ctx.projectRoot, name)))
        .replaceAll("\r\n", "\n")
        .trim();
      const sent = clip(text, Math.floor(FILES_LENGTH / files.length));
      passages.push(
        `The user asks you to keep ${name} in mind${sent === text ? "" : " (read it for the rest)"}:\n${sent}`,
      );
    } catch (error) {
      ctx.log.warn(`${name} was not resent. ${(error as Error).message}`);
    }
  }
  return passages;
}

async function readChosen(ctx: Context, file: string): Promise<string> {
  if ([file, realPath(file)].some(await secretTest(ctx)))
    throw new UserError('It holds secrets. Take it out of the option "files".');
  const text = readText(file, 1);
  if (text === undefined) throw new UserError('There is no such file. Fix the option "files".');
  return text;
}
