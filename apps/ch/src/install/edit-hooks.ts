import { isDeepStrictEqual } from "node:util";
import type { HookGroup } from "./hook-entries.ts";
import { ourHooks, type Settings } from "./settings.ts";
import type { SharedJson } from "./shared-json.ts";

export interface WantedHook {
  event: string;
  group: HookGroup;
}

/** Makes the settings hold these hooks of Capsule's and no others. Those that are right already are not touched. */
export function editHooks(document: SharedJson, wanted: readonly WantedHook[]): void {
  const settings: Settings = JSON.parse(JSON.stringify(document.get([])));
  const missing = [...wanted];
  const outdated = ourHooks(settings).filter(({ event, matcher, entry }) => {
    const index = missing.findIndex(
      (hook) => hook.event === event && hook.group.matcher === matcher && isDeepStrictEqual(hook.group.hooks[0], entry),
    );
    return index < 0 || missing.splice(index, 1).length === 0;
  });
  // Adding comes first, so that an event's list is not removed only to be made again in another place.
  for (const { event, group } of missing) {
    document.noteEmptyParents(["hooks", event]);
    document.push(["hooks", event], group);
  }
  for (const { path } of outdated.reverse()) {
    const isAlone = document.get<unknown[]>(path.slice(0, -1))?.length === 1;
    document.removeWithParents(isAlone ? path.slice(0, -2) : path);
  }
}
