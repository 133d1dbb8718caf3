import type { Place } from "@capsule-hooks/core";
import type { Finding } from "@capsule-hooks/sdk";
import { settingsLayers } from "../install/settings.ts";

export function hooksTurnedOff({ projectRoot, claudeDir }: Place): Finding[] {
  const deciding = settingsLayers(projectRoot, claudeDir).find(
    ({ settings }) => settings.disableAllHooks !== undefined,
  );
  if (!deciding?.settings.disableAllHooks) return [];
  return [{ problem: `${deciding.file} turns all hooks off.`, fix: 'Remove "disableAllHooks" from it.' }];
}
