import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { toRequest } from "@capsule-hooks/protocol";
import { onTestFinished } from "vitest";
import { Host } from "../host.ts";

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "capsule-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const plugin = (name, event, handler, more = {}) => ({ name, setup: (api) => api.on(event, handler), ...more });

/** Returns a function that sends a request to a host with these plugins, in this order. */
export function hostOf(plugins, { options = {}, projectRoot = scratchFolder(), client, env, isResident } = {}) {
  const host = new Host({
    projectRoot,
    client,
    isResident,
    env: { HOME: projectRoot, ...env },
    chCommand: ["ch"],
    config: { plugins: Object.fromEntries(plugins.map(({ name }) => [name, options])) },
    distribution: {
      builtins: Object.fromEntries(plugins.map((each) => [each.name, async () => ({ default: each })])),
      defaults: [],
      provided: {},
      buildId: String(Math.random()),
    },
  });
  onTestFinished(() => host.close());
  const send = (hookEventName, fields = {}) => {
    const call = /Tool|Permission/.test(hookEventName) && { toolName: "Bash", toolInput: { command: "ls" } };
    return host.handle(toRequest({ hookEventName, sessionId: "s", ...call, ...fields }, projectRoot));
  };
  return Object.assign(send, { host });
}
