import { settingsLayers } from "../install/settings.ts";
import { isOurStatusLine } from "../install/status-line.ts";
import { confirm, inert, print } from "../terminal.ts";

/** Whether to add the status line or to remove it. Nothing leaves it as it is. */
export async function chooseStatusLine(
  flag: boolean | "replace" | undefined,
  { projectRoot, claudeDir }: { projectRoot: string; claudeDir: string },
  asks: boolean,
): Promise<boolean | undefined> {
  if (!flag) return flag;
  const inUse = settingsLayers(projectRoot, claudeDir).find(({ settings }) => settings.statusLine);
  const line = inUse?.settings.statusLine;
  if (!inUse || isOurStatusLine(line) || flag === "replace") return true;
  print(`You have a status line of your own in ${inUse.file}: ${inert(String(line?.command))}`);
  if (asks && (await confirm("Show Capsule's in this project instead? ch uninstall gives yours back."))) return true;
  print('It is kept. "ch init --statusline=replace" shows Capsule\'s in this project instead.');
  return undefined;
}
