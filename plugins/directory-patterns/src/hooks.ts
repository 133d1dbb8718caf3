import { posix, resolve } from "node:path";
import {
  type Answer,
  addContext,
  block,
  type Context,
  type EditEvent,
  previewEdit,
  type ToolEvent,
} from "@capsule-hooks/sdk";
import { projectPath } from "@capsule-hooks/source";
import { type Active, activeIn } from "./active.ts";
import { briefing } from "./briefing.ts";
import type { PatternGraph } from "./graph.ts";
import type { Settings } from "./options.ts";
import { problemsOf } from "./problems.ts";

/** Tells Claude the patterns of a folder that it does not have yet. */
export async function brief(folder: string, graph: PatternGraph, ctx: Context): Promise<Answer | undefined> {
  const news = briefing(await patternsIn(folder, graph, ctx), { memoryIsLoaded: true }, ctx);
  return news && addContext(news.text);
}

export function afterRead(
  event: ToolEvent<"PostToolUse", "Read">,
  graph: PatternGraph,
  ctx: Context,
): Promise<Answer | undefined> {
  return brief(posix.dirname(projectPath(ctx.projectRoot, resolve(event.cwd, event.toolInput.file_path))), graph, ctx);
}

export async function beforeWrite(
  event: EditEvent | ToolEvent<"PreToolUse", "NotebookEdit">,
  { graph, firstWrite }: { graph: PatternGraph; firstWrite: Settings["firstWrite"] },
  ctx: Context,
): Promise<Answer[]> {
  const isNotebook = event.toolName === "NotebookEdit";
  const file = resolve(event.cwd, isNotebook ? event.toolInput.notebook_path : event.toolInput.file_path);
  const path = projectPath(ctx.projectRoot, file);
  const active = await patternsIn(posix.dirname(path), graph, ctx);

  const edit = !isNotebook && active.some(({ check }) => check) ? previewEdit(event) : undefined;
  const broken = edit ? (await import("./checks.ts")).complaints(active, path, edit) : [];
  const news = briefing(active, { memoryIsLoaded: false }, ctx);
  if (broken.length > 0) return [block([...broken, news?.text ?? []].flat().join("\n\n"))];
  if (news === undefined) return [];
  // Where it cannot be noted that Claude was told, each try would be sent back.
  const holds = firstWrite === "block" && news.hasRules && !ctx.replaying && briefingIsKept(ctx);
  if (!holds) return [addContext(`${news.text}\nCheck what you have just written to ${path} against them.`)];
  return [
    block(
      `${path} was not written, since you did not have its folder's patterns yet.\n${news.text}\nCheck your change against them, then make it again.`,
    ),
  ];
}

async function patternsIn(folder: string, graph: PatternGraph, ctx: Context): Promise<Active[]> {
  if (`${folder}/`.startsWith("../")) return [];
  const { active, files } = await activeIn(folder, ctx.projectRoot, graph);
  for (const { problem, fix } of problemsOf(graph, files)) ctx.log.warn(`${problem} ${fix}`);
  return active;
}

function briefingIsKept({ session }: Context): boolean {
  session.contextState.once("writable");
  return !session.contextState.once("writable");
}
