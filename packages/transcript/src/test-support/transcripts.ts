import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const SHARED =
  process.env.CAPSULE_TRANSCRIPTS ?? fileURLToPath(new URL("../../../../../shared/transcripts", import.meta.url));
export const NO_SHARED = !existsSync(SHARED) && "The public transcripts are not in ../shared/transcripts.";

export function scratch() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "transcript-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

export const jsonl = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

export function save(records, path = join(scratch(), "session.jsonl")) {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, Array.isArray(records) ? jsonl(records) : records);
  return path;
}

let serial = 0;
const stamp = () => ({ uuid: `u${++serial}`, timestamp: new Date(Date.UTC(2026, 0, 1, 12, 0, serial)).toISOString() });

export const user = (content, fields = {}) => ({
  type: "user",
  ...stamp(),
  message: { role: "user", content },
  ...fields,
});

export const assistant = (content, message = {}, fields = {}) => ({
  type: "assistant",
  ...stamp(),
  message: { id: `m${serial}`, role: "assistant", model: "claude-sonnet-4-5", content, ...message },
  ...fields,
});

export const call = (id, name, input, { output, isError, ...fields } = {}) => [
  assistant([{ type: "tool_use", id, name, input }], {}, fields),
  user([{ type: "tool_result", tool_use_id: id, content: "ok", is_error: isError }], {
    toolUseResult: output,
    ...fields,
  }),
];
