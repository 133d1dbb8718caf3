import { basename, dirname, join, resolve } from "node:path";
import type { Answer, Context, ToolEvent } from "@capsule-hooks/sdk";
import { namesIn } from "./names.ts";
import type { Options } from "./options.ts";
import { entries, readSmallFile, stat } from "./paths.ts";
import { isExample, Policy } from "./policy.ts";
import { verdict } from "./verdict.ts";

type FileEvent = ToolEvent<"PreToolUse", "Read" | "Write" | "Edit" | "MultiEdit" | "NotebookEdit" | "Grep">;

export async function guardFileTool(event: FileEvent, options: Options, ctx: Context): Promise<Answer | undefined> {
  const policy = await Policy.load(options, ctx);
  if (event.toolName === "Grep") {
    const { glob } = event.toolInput;
    if (typeof glob === "string" && policy.selectsOnlySecrets(glob.split(/[\s,]+/).filter(Boolean)))
      return verdict([{ verb: "read", kind: "secret", path: join(policy.root, glob) }], policy);
  }
  // The client trims a path, and expands `~`.
  const given = pathOf(event)
    .trim()
    .replace(/^~(?=[\\/]|$)/, () => policy.home ?? "~");
  const file = policy.find(resolve(event.cwd, given));
  if (!file) return undefined;
  if (event.toolName === "Read" || event.toolName === "Grep")
    return file.kind === "secret" ? verdict([{ ...file, verb: "read" }], policy) : undefined;
  const creates = event.toolName === "Write" && file.kind === "secret" && !stat(file.path);
  if (creates && followsExample(file.path, String(event.toolInput.content))) return undefined;
  return verdict([{ ...file, verb: "change" }], policy);
}

function pathOf(event: FileEvent): string {
  if (event.toolName === "Grep") return String(event.toolInput.path ?? "");
  return event.toolName === "NotebookEdit" ? event.toolInput.notebook_path : event.toolInput.file_path;
}

/** Whether the text sets only names that an example beside the file lists. */
function followsExample(path: string, text: string): boolean {
  const stem = /^\.?[^.]+/.exec(basename(path))?.[0] ?? "";
  const names = namesIn(text);
  return entries(dirname(path)).some(({ name }) => {
    const example = name.startsWith(stem) && isExample(name) && readSmallFile(join(dirname(path), name));
    if (!example) return false;
    const listed = new Set(namesIn(example));
    return example.trim() === text.trim() || (names.length > 0 && names.every((each) => listed.has(each)));
  });
}
