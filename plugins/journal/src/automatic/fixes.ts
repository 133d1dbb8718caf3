import { isAbsolute } from "node:path";
import { clean, readSession, type Session } from "@capsule-hooks/memory/sessions";
import type { Context, HandlerResult, ToolEvent } from "@capsule-hooks/sdk";
import type { Options } from "../options.ts";
import { suggest } from "../suggest.ts";
import { isProbe, isSetUp, isTestRun, isVariant, plainCommand } from "./commands.ts";

const MAX_FAILURES = 5;
const MAX_STEPS = 3;
const KEPT_MS = 30 * 60_000;

interface Failure {
  command: string;
  cwd: string;
  error: string;
  at: number;
  /** The commands since then that prepare something, such as an install. */
  steps: string[];
  /** The files that Claude had already changed, and so may have broken itself. */
  ownFiles: string[];
}

function failuresOf({ session }: Context): Failure[] {
  return session.state.get<Failure[]>("failures")?.filter(({ at }) => Date.now() - at < KEPT_MS) ?? [];
}

function keep({ session }: Context, failures: Failure[]): void {
  if (failures.length > 0) session.state.set("failures", failures.slice(-MAX_FAILURES));
  else session.state.delete("failures");
}

function comparable(given: unknown): string | undefined {
  const command = plainCommand(given);
  return command && clean(command, 300);
}

const changedSince = ({ files }: Session, time: number): string[] =>
  files.filter(({ changedAt = 0 }) => changedAt > time).map(({ path }) => path);

export function noteFailure(event: ToolEvent<"PostToolUseFailure", "Bash">, ctx: Context): void {
  const command = comparable(event.toolInput.command);
  if (!command || isProbe(command)) return;
  const failures = failuresOf(ctx);
  // Steps after which it still failed may have been needed too, so the first failure stands.
  if (failures.some((failure) => failure.command === command && failure.cwd === event.cwd)) return;
  const lines = (event.error ?? "").slice(0, 12_000).split("\n");
  const said = lines.filter((line) => /\w/.test(line) && !/^(exit code|command failed|>)/i.test(line));
  const error = clean(
    said.find((line) => /error|cannot|not found|missing|denied|refused/i.test(line)) ?? said[0] ?? "",
    120,
  );
  const ownFiles = changedSince(readSession(ctx, event.sessionId), 0);
  keep(ctx, [...failures, { command, cwd: event.cwd, error, at: Date.now(), steps: [], ownFiles }]);
}

export async function notePass(
  event: ToolEvent<"PostToolUse", "Bash">,
  ctx: Context,
  options: Options,
): Promise<HandlerResult> {
  const command = comparable(event.toolInput.command);
  const response = event.toolResponse as { interrupted?: boolean; backgroundTaskId?: string } | undefined;
  if (!command || event.toolInput.run_in_background || response?.interrupted || response?.backgroundTaskId) return;
  const failures = failuresOf(ctx);
  const mended = failures.findLast(
    (failure) => (failure.command === command && failure.cwd === event.cwd) || isVariant(failure.command, command),
  );
  const left = failures.filter((failure) => failure !== mended);
  if (isSetUp(command)) for (const failure of left) failure.steps = [...new Set([...failure.steps, command])].slice(-9);
  keep(ctx, left);
  if (!mended) return;

  const session = readSession(ctx, event.sessionId);
  const edited = changedSince(session, mended.at - 1);
  const lesson = options.automatic ? lessonOf(mended, command, edited) : undefined;
  if (lesson) {
    const { rememberEvident } = await import("../remember.ts");
    await rememberEvident(ctx, { category: "bug", text: lesson, files: edited });
  }
  if (isTestRun(command) && edited.length > 0) return suggest(ctx, "test", session, options);
}

/** Nothing unless the cause is evident: a retry that passes teaches nothing, nor does mending one's own slip. */
function lessonOf({ command, error, steps, ownFiles }: Failure, passed: string, edited: string[]): string | undefined {
  const failed = `\`${command}\` failed${error ? ` (${error})` : ""}`;
  if (passed !== command) return edited.length + steps.length === 0 ? `${failed}; \`${passed}\` works.` : undefined;
  const remedies = [...steps.map((step) => `\`${step}\``), ...edited.map((path) => `editing ${path}`)];
  const isOwnSlip = edited.some((path) => ownFiles.includes(path) || isAbsolute(path));
  if (isOwnSlip || remedies.length === 0 || remedies.length > MAX_STEPS) return undefined;
  return `${failed} and passed after ${remedies.join(" and ")}.`;
}
