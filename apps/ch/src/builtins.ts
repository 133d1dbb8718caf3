import type { Distribution } from "@capsule-hooks/core";

/** Each is a chunk of its own, loaded only for a request that concerns it. */
export const BUILTINS: Distribution["builtins"] = {
  capsule: () => import("@capsule-hooks/plugin-capsule"),
  journal: () => import("@capsule-hooks/plugin-journal"),
  "memory-heartbeat": () => import("@capsule-hooks/plugin-memory-heartbeat"),
  "team-memory": () => import("@capsule-hooks/plugin-team-memory"),
  "critical-file-guard": () => import("@capsule-hooks/plugin-critical-file-guard"),
  discord: () => import("@capsule-hooks/plugin-discord"),
  slack: () => import("@capsule-hooks/plugin-slack"),
  "context-cache": () => import("@capsule-hooks/plugin-context-cache"),
  command: () => import("@capsule-hooks/plugin-command"),
  "directory-patterns": () => import("@capsule-hooks/plugin-directory-patterns"),
  "workflow-enforcer": () => import("@capsule-hooks/plugin-workflow-enforcer"),
  "file-history": () => import("@capsule-hooks/plugin-file-history"),
  "dry-enforcer": () => import("@capsule-hooks/plugin-dry-enforcer"),
  "loc-validator": () => import("@capsule-hooks/plugin-loc-validator"),
};

/** What runs when neither `--plugins` nor a config names any, in this order. */
export const DEFAULTS: readonly string[] = [
  "capsule",
  "journal",
  "context-cache",
  "critical-file-guard",
  "loc-validator",
  "dry-enforcer",
  "file-history",
].filter((name) => name in BUILTINS);
