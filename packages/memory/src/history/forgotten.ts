// The ids of forgotten passages and sessions. They are kept beside the index, since a damaged index is started anew.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { statsOf } from "@capsule-hooks/files/internal";
import type { ProjectStore } from "../store.ts";

export const FORGOTTEN = "memory/history-forgotten";

/** It grows with each id. */
export const forgottenBytes = ({ store }: ProjectStore): number =>
  statsOf(store.path(FORGOTTEN, "repository"))?.size ?? 0;

export const readForgotten = (project: ProjectStore): string[] =>
  forgottenBytes(project) > 0
    ? [...new Set(readFileSync(project.store.path(FORGOTTEN, "repository"), "utf8").match(/[^\r\n]+/g))]
    : [];

/** Each id starts its line, so that a write that was cut short spoils no later one. */
export function appendForgotten({ store }: ProjectStore, ids: readonly string[]): void {
  if (ids.length === 0) return;
  const file = join(store.directory("memory", "repository"), "history-forgotten");
  appendFileSync(file, `\n${ids.join("\n")}`, { mode: 0o600, flush: true });
}
