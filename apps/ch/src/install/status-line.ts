import type { FileChanges } from "./file-changes.ts";
import { type Launch, pathWith } from "./hook-entries.ts";
import { LOCAL_SETTINGS_FILE, type StatusLine } from "./settings.ts";
import { SharedJson } from "./shared-json.ts";

const KEY = ["statusLine"];
const RUN = "command -v ch >/dev/null || exit 0; exec ch statusline";

export const isOurStatusLine = (line: StatusLine | undefined): boolean => String(line?.command).endsWith(`; ${RUN}`);

/**
 * Adds Capsule's status line or, with no `launch`, removes it. It goes in the local settings: in the committed ones
 * it would hide every teammate's own line. `replaced` is the user's line that it stands in for, before and after.
 */
export function editStatusLine(
  files: FileChanges,
  theirs: Set<string>,
  launch: Launch | undefined,
  replaced: string | undefined,
): string | undefined {
  // A file without the line is none of an uninstall's business, even if it is not valid.
  if (!launch && !files.read(LOCAL_SETTINGS_FILE)?.includes(RUN)) return undefined;
  const settings = new SharedJson(LOCAL_SETTINGS_FILE, files, theirs);
  const present = settings.get<StatusLine>(KEY);
  const isOurs = isOurStatusLine(present);
  let own = isOurs ? replaced : undefined;
  if (launch) {
    const line = { type: "command", command: `${pathWith(launch.binFolder)}; ${RUN}` };
    settings.noteEmptyParents(KEY);
    if (present === undefined) settings.add(KEY, line);
    else if (isOurs) settings.swap([...KEY, "command"], JSON.stringify(line.command));
    else own = settings.swap(KEY, JSON.stringify(line));
  } else if (own) settings.swap(KEY, own);
  else if (isOurs) settings.removeWithParents(KEY);
  settings.save();
  return launch && own;
}
