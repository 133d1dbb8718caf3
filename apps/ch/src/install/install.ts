import type { Manifest } from "@capsule-hooks/core";
import { editHooks, type WantedHook } from "./edit-hooks.ts";
import type { FileChanges } from "./file-changes.ts";
import { commandEntry, type Launch } from "./hook-entries.ts";
import { neededHooks, neededRules } from "./needs.ts";
import { readReceipt, writeReceipt } from "./receipt.ts";
import { installedPlugins, SETTINGS_FILE } from "./settings.ts";
import { SharedJson } from "./shared-json.ts";
import { editSlashCommands } from "./slash-commands.ts";
import { STARTER_FILE, starterConfig } from "./starter-config.ts";

export interface Installation extends Launch {
  manifests: Manifest[];
  hasConfig: boolean;
}

const ALLOW = ["permissions", "allow"];

/**
 * Plans the changes that leave the project with this installation, or with none.
 * `knownRules` are the permission rules that some plugin could have asked for.
 */
export function planInstallation(
  files: FileChanges,
  installation: Installation | undefined,
  knownRules: string[],
): void {
  const stored = readReceipt(files);
  const theirs = new Set(stored?.theirs);
  const settings = new SharedJson(SETTINGS_FILE, files, theirs);
  const installed = installedPlugins(settings.get([]) ?? {});
  const previous = stored ?? { rules: installed ? knownRules : [], starter: installed && starterConfig(installed) };

  const manifests = installation?.manifests ?? [];
  const rules = neededRules(manifests);
  const isOurRule = (rule: string): boolean => previous.rules.includes(rule);
  // A rule that is there before Capsule wants it is the user's.
  const ourRules = rules.filter((rule) => isOurRule(rule) || !settings.get<string[]>(ALLOW)?.includes?.(rule));
  editHooks(settings, installation ? hooksOf(installation) : []);
  settings.keepInList(ALLOW, rules, isOurRule);

  // The config is Capsule's to change only while it is as `ch init` wrote it.
  const config = files.read(STARTER_FILE)?.replaceAll("\r\n", "\n");
  const ownsConfig = config === undefined ? !installation?.hasConfig : config === previous.starter;
  const starter = ownsConfig && installation ? starterConfig(installation.plugins) : undefined;

  // The receipt is written first and removed last, in case the process is killed between.
  if (installation) writeReceipt(files, { theirs: [...theirs], rules: ourRules, starter });
  if (ownsConfig && starter !== config) files.write(STARTER_FILE, starter);
  editSlashCommands(
    files,
    manifests.flatMap(({ slashCommands }) => slashCommands),
  );
  settings.save();
  if (!installation) writeReceipt(files, undefined);
}

const hooksOf = (installation: Installation): WantedHook[] =>
  neededHooks(installation.manifests).map((needed) => ({
    event: needed.event,
    group: { matcher: needed.matcher, hooks: [commandEntry(needed, installation)] },
  }));
