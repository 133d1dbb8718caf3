import { readdirSync, utimesSync } from "node:fs";
import { useProject } from "@capsule-hooks/testing/vitest";
import { expect, it } from "vitest";
import { CodeCache } from "../../apps/ch/src/code-cache.ts";

it("removes the draft of a killed process, and not one that is being written", () => {
  const project = useProject({ install: "none", files: { "cache/hook.1": "killed", "cache/hook.2": "writing" } });
  utimesSync(project.path("cache/hook.1"), 0, 0);
  new CodeCache(project.path("cache/hook")).update(() => []);
  expect(readdirSync(project.path("cache"))).toEqual(["hook", "hook.2"]);
});
