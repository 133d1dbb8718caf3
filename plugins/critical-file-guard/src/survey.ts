import type { Dirent } from "node:fs";
import { basename, sep } from "node:path";
import { entriesIn } from "@capsule-hooks/files/internal";
import type { Context } from "@capsule-hooks/sdk";
import { words } from "@capsule-hooks/shell/internal";
import type { Policy, Protected } from "./policy.ts";

/** Folders that a tool fills and can fill again. Any key or lockfile in them is a copy. */
const REBUILT =
  words(`node_modules bower_components .pnpm-store .yarn vendor Pods .venv venv .tox site-packages __pycache__ .terraform dist
  target coverage .next .nuxt .output .svelte-kit .turbo .cache .gradle .build _build`);

export const isRebuilt = (folder: string): boolean => REBUILT.has(basename(folder));

export interface Entry {
  path: string;
  entry: Dirent;
  /** 1 for what lies directly in the folder. */
  depth: number;
}

/** Lists what lies under a folder, nearest first and up to a limit, so that the cost is bounded in any repository. */
export function* walk(folder: string, limit: number, enter: (found: Entry) => boolean): Generator<Entry> {
  const queue = [{ path: folder.endsWith(sep) ? folder.slice(0, -1) : folder, depth: 0 }];
  let left = limit;
  for (const { path, depth } of queue) {
    // Opening a folder costs about as much as looking at ten names.
    left -= 10;
    for (const entry of entriesIn(path + sep)) {
      if (left-- <= 0) return;
      const found = { path: path + sep + entry.name, entry, depth: depth + 1 };
      yield found;
      if (entry.isDirectory() && enter(found)) queue.push(found);
    }
    if (left <= 0) return;
  }
}

/** The protected files under a folder. A `.git` counts as one. */
export function protectedUnder(folder: string, policy: Policy, limit: number, enter = isOwnFolder): Protected[] {
  const found: Protected[] = [];
  for (const { path, entry } of walk(folder, limit, enter)) {
    const kind = entry.isDirectory() && entry.name !== ".git" ? undefined : policy.kindOf(path);
    if (kind) found.push({ path, kind });
  }
  return found;
}

export const isOwnFolder = ({ entry }: Entry): boolean => entry.name !== ".git" && !REBUILT.has(entry.name);

const SURVEY_KEY = "survey-v1";
const SURVEY_LIMIT = 3000;
const SURVEY_LIFETIME_MS = 5 * 60_000;
const MAX_SURVEYED = 200;

export const filesIn = (folder: string): string[] =>
  entriesIn(folder)
    .slice(0, SURVEY_LIMIT)
    .filter((entry) => !entry.isDirectory())
    .map(({ name }) => folder + sep + name);

export interface Survey {
  at: number;
  paths: string[];
  /** The options that chose the paths. */
  globs?: string;
}

export const isFresh = ({ at }: Survey): boolean => Date.now() - at < SURVEY_LIFETIME_MS;

/** The protected files deeper in the project. They are looked for once in a while, and not before each call. */
export function surveyOf(policy: Policy, ctx: Context): Survey {
  const known = ctx.session.state.get<Survey>(SURVEY_KEY);
  const { secret, readOnly, ask, exempt } = policy.options;
  const globs = JSON.stringify([secret, readOnly, ask, exempt]);
  if (known?.globs === globs && isFresh(known)) return known;
  // Other agents are at work in `.claude/worktrees`.
  const enter = (found: Entry): boolean => isOwnFolder(found) && found.entry.name !== ".claude";
  const paths = protectedUnder(policy.root, policy, SURVEY_LIMIT, enter)
    .filter(({ kind }) => kind !== "git")
    .slice(0, MAX_SURVEYED)
    .map(({ path }) => path);
  const survey = { at: Date.now(), paths, globs };
  ctx.session.state.set(SURVEY_KEY, survey);
  return survey;
}
