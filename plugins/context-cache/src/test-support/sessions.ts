import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createHarness, type Harness, type HarnessOptions, postToolUse } from "@capsule-hooks/testing";
import { onTestFinished } from "vitest";
import plugin from "../index.ts";

export const SESSION = "11111111-1111-4111-8111-111111111111";

export const sha256 = (text: string): string => createHash("sha256").update(text).digest("hex");

export function setUp(options?: HarnessOptions["options"], more?: HarnessOptions): Harness {
  const harness = createHarness(plugin, { options, ...more });
  onTestFinished(() => harness.dispose());
  return harness;
}

export const bash = (command: string, stdout: string, more?: object) =>
  postToolUse("Bash", { command }, { stdout, stderr: "", interrupted: false, isImage: false, ...more });

export async function json(harness: Harness, action: string, args: string[] = [], flags: object = {}) {
  return JSON.parse(await harness.command(`ccm ${action}`, { args, flags: { ...flags, json: true } }));
}

export const said = (role: "user" | "assistant", content: unknown, more?: object) => ({
  type: role,
  message: { role, content },
  ...more,
});

export const call = (id: string, name = "Bash", input: object = { command: "make" }) =>
  said("assistant", [{ type: "tool_use", id, name, input }]);

export const result = (id: string, content: unknown, more?: object) =>
  said("user", [{ type: "tool_result", tool_use_id: id, content }], more);

/** Gives each record the id `u<index>` and the one before it as its parent, unless it has its own. */
export const toLines = (records: object[]): string =>
  records
    .map((record, at) => ({
      parentUuid: at === 0 ? null : `u${at - 1}`,
      uuid: `u${at}`,
      sessionId: SESSION,
      ...record,
    }))
    .map((record) => `${JSON.stringify(record)}\n`)
    .join("");

export const sessionFolder = ({ home, root }: Harness): string =>
  join(home, ".claude", "projects", root.replace(/[^a-zA-Z0-9]/g, "-"));

export function writeSession(harness: Harness, records: object[] | string, name = SESSION): string {
  const path = join(sessionFolder(harness), `${name}.jsonl`);
  harness.write(path, typeof records === "string" ? records : toLines(records));
  return path;
}

export const recordsAt = (path: string) =>
  readFileSync(path, "utf8")
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
