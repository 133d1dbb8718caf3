// Notes what made a failed command pass.
import { isAbsolute } from "node:path";
import { clean, readSession, type Session } from "@capsule-hooks/memory/sessions";
import { projectPath } from "@capsule-hooks/paths/internal";
import type { Answer, Context, ShellAction } from "@capsule-hooks/sdk";
import type { Options } from "../options.ts";
import { suggest } from "../suggest.ts";
import { isVariant, plainCommand } from "./commands.ts";

const MAX_FAILURES = 5;
const MAX_STEPS = 3;
const MAX_BY_PRODUCTS = 1000;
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
  /** What the command itself and the steps wrote, such as a lock file. Writing these is no edit. */
  byProducts?: string[];
}

function failuresOf({ session }: Context): Failure[] {
  return session.state.get<Failure[]>("failures")?.filter(({ at }) => Date.now() - at < KEPT_MS) ?? [];
}

function keep({ session }: Context, failures: Failure[]): void {
  if (failures.length > 0) session.state.set("failures", failures.slice(-MAX_FAILURES));
  else session.state.delete("failures");
}

const changedSince = ({ files }: Session, time: number): string[] =>
  files.filter(({ changedAt = 0 }) => changedAt > time).map(({ path }) => path);

function addByProducts(failure: Failure, { sameCall }: ShellAction<"after">, { projectRoot }: Context): void {
  const writes = sameCall.filter((action) => action.kind === "write").slice(0, MAX_BY_PRODUCTS);
  const paths = writes.map(({ path }) => projectPath(projectRoot, path));
  failure.byProducts = [...new Set([...(failure.byProducts ?? []), ...paths])].slice(-MAX_BY_PRODUCTS);
}

export function noteFailure(shell: ShellAction<"after">, ctx: Context): void {
  const failed = plainCommand(shell);
  if (!failed || failed.isProbe || shell.readOnly) return;
  const { command, cwd } = failed;
  const failures = failuresOf(ctx);
  // Steps after which it still failed may have been needed too, so the first failure stands.
  let failure = failures.find((each) => each.command === command && each.cwd === cwd);
  if (!failure) {
    const ownFiles = changedSince(readSession(ctx, shell.event.sessionId), 0);
    failure = { command, cwd, error: errorIn(shell.outcome.output), at: Date.now(), steps: [], ownFiles };
    failures.push(failure);
  }
  addByProducts(failure, shell, ctx);
  keep(ctx, failures);
}

function errorIn(output: string): string {
  const lines = output.slice(0, 12_000).split("\n");
  const said = lines.filter((line) => /\w/.test(line) && !/^(exit code|command failed|>)/i.test(line));
  return clean(said.find((line) => /error|cannot|not found|missing|denied|refused/i.test(line)) ?? said[0] ?? "", 120);
}

export async function notePass(
  shell: ShellAction<"after">,
  ctx: Context,
  options: Options,
): Promise<Answer | undefined> {
  const passed = plainCommand(shell);
  if (!passed) return;
  const { command, cwd } = passed;
  const failures = failuresOf(ctx);
  const fixed = failures.findLast(
    (failure) => (failure.command === command && failure.cwd === cwd) || isVariant(failure.command, command),
  );
  const left = failures.filter((failure) => failure !== fixed);
  for (const failure of passed.isSetUp ? left : []) {
    failure.steps = [...new Set([...failure.steps, command])].slice(-9);
    addByProducts(failure, shell, ctx);
  }
  keep(ctx, left);
  if (!fixed) return;

  addByProducts(fixed, shell, ctx);
  const session = readSession(ctx, shell.event.sessionId);
  const edited = changedSince(session, fixed.at - 1).filter((path) => !fixed.byProducts?.includes(path));
  const lesson = options.automatic ? lessonOf(fixed, command, edited) : undefined;
  if (lesson) {
    const { rememberEvident } = await import("../remember.ts");
    await rememberEvident(ctx, { category: "bug", text: lesson, files: edited });
  }
  return passed.isTestRun && edited.length > 0 ? suggest(ctx, "test", session, options) : undefined;
}

/** Nothing unless the cause is evident: a retry that passes teaches nothing, nor does fixing one's own slip. */
function lessonOf({ command, error, steps, ownFiles }: Failure, passed: string, edited: string[]): string | undefined {
  const failed = `\`${command}\` failed${error ? ` (${error})` : ""}`;
  if (passed !== command) return edited.length + steps.length === 0 ? `${failed}; \`${passed}\` works.` : undefined;
  const remedies = [...steps.map((step) => `\`${step}\``), ...edited.map((path) => `editing ${path}`)];
  const isOwnSlip = edited.some((path) => ownFiles.includes(path) || isAbsolute(path));
  if (isOwnSlip || remedies.length === 0 || remedies.length > MAX_STEPS) return undefined;
  return `${failed} and passed after ${remedies.join(" and ")}.`;
}
