import { readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { ToolInputs } from "@capsule-hooks/protocol";
import type { ToolEvent } from "./plugin.ts";

export const EDIT_TOOLS = ["Write", "Edit", "MultiEdit"] as const;

export type EditEvent = ToolEvent<"PreToolUse", (typeof EDIT_TOOLS)[number]>;

/** A file's text before and after an edit, with LF line ends and no byte order mark. */
export interface EditPreview {
  /** Absolute. */
  path: string;
  /** `undefined` for a new file. */
  before: string | undefined;
  after: string;
}

const MAX_FILE_BYTES = 64 * 1024 * 1024;

/**
 * Works out what a Write, Edit or MultiEdit would leave in the file. Returns nothing if the edit does not apply,
 * which the client reports itself, or if the path is not a readable file of at most 64 MB.
 */
export function previewEdit(event: EditEvent): EditPreview | undefined {
  const path = resolve(event.cwd, event.toolInput.file_path);
  let before: string | undefined;
  try {
    before = textBefore(event, path);
  } catch {
    return undefined;
  }
  if (event.toolName === "Write") {
    const { content } = event.toolInput;
    return typeof content === "string" ? { path, before, after: plain(content) } : undefined;
  }
  const edits = event.toolName === "Edit" ? [event.toolInput] : (event.toolInput.edits ?? []);
  let after: string | undefined = before ?? "";
  for (const edit of edits) after = after === undefined ? undefined : apply(after, edit);
  return after === undefined ? undefined : { path, before, after };
}

function textBefore(event: EditEvent, path: string): string | undefined {
  // `ch replay` brings the file as it was then, where the transcript has it.
  const { recordedFile } = event as { recordedFile?: { text?: string } };
  if (recordedFile) return recordedFile.text && plain(recordedFile.text);
  const stats = statSync(path, { throwIfNoEntry: false });
  if (stats && (!stats.isFile() || stats.size > MAX_FILE_BYTES)) throw new RangeError(`${path} cannot be previewed`);
  return stats && plain(readFileSync(path, "utf8"));
}

const plain = (text: string): string => text.replace(/^\uFEFF/, "").replaceAll("\r\n", "\n");

function apply(text: string, edit: ToolInputs["MultiEdit"]["edits"][number]): string | undefined {
  if (typeof edit.old_string !== "string" || typeof edit.new_string !== "string") return undefined;
  const [oldText, newText] = [plain(edit.old_string), plain(edit.new_string)];
  if (oldText === "") return text.trim() === "" ? newText : undefined;
  // The client lets straight quotes match curly ones.
  const at = text.includes(oldText) ? text.indexOf(oldText) : straighten(text).indexOf(straighten(oldText));
  if (at < 0) return undefined;
  const parts = text.split(text.slice(at, at + oldText.length));
  return parts.length === 2 || edit.replace_all ? parts.join(newText) : undefined;
}

const straighten = (text: string): string => text.replace(/[‘’]/g, "'").replace(/[“”]/g, '"');
