import type { Manifest } from "@capsule-hooks/core";
import type { FileChanges } from "./file-changes.ts";

const FOLDER = ".claude/commands";
const MARK = "<!-- Written by ch init, and removed by ch uninstall. -->";

export const commandFileOf = (name: string): string => `${FOLDER}/${name}.md`;

/** The interactive client fires no hook for a command that has no file. Claude sees the text only if ch is missing. */
function commandFile({ name, description, argumentHint }: Manifest["slashCommands"][number]): string {
  const hint = argumentHint ? [`argument-hint: ${JSON.stringify(argumentHint)}`] : [];
  const body = `A Capsule hook answers /${name}, but it did not run. Tell the user to run "ch doctor", and do nothing else.`;
  return [
    "---",
    `description: ${JSON.stringify(description)}`,
    ...hint,
    "disable-model-invocation: true",
    "---",
    MARK,
    body,
    "",
  ].join("\n");
}

/** Writes these commands' files and removes Capsule's others. A file of the user's is left as it is. */
export function editSlashCommands(files: FileChanges, commands: Manifest["slashCommands"]): void {
  const wanted = new Map(commands.map((command) => [commandFileOf(command.name), commandFile(command)]));
  const present = files
    .namesIn(FOLDER)
    .filter((name) => /^[\w-]+\.md$/.test(name))
    .map((name) => `${FOLDER}/${name}`);
  for (const file of new Set([...present, ...wanted.keys()])) {
    const text = files.read(file)?.replaceAll("\r\n", "\n");
    if ((text === undefined || text.includes(MARK)) && text !== wanted.get(file)) files.write(file, wanted.get(file));
  }
}
