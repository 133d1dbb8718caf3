import { spawnSync } from "node:child_process";
import { readFileSync, rmSync, symlinkSync } from "node:fs";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { createProject, type Project, type ProjectOptions } from "@capsule-hooks/testing";

export const SOURCE = "export const port: number = 3000;\n";
const FILES = { ".env": "TOKEN=1\n", ".gitignore": ".env\n", "src/app.ts": SOURCE };

/** A git repository after `ch init`: every default plugin is on, in a TypeScript config. */
export async function defaultProject(options: ProjectOptions = {}, ...initFlags: string[]): Promise<Project> {
  const project = createProject({ git: true, ...options, files: { ...FILES, ...options.files } });
  await project.init(...initFlags);
  return project;
}

/** The same, with another build's `ch` installed, and as that build's `ch init` leaves it. */
export async function projectOfBuild(ch: string): Promise<Project> {
  const project = createProject({ git: true, files: FILES });
  rmSync(project.path("node_modules/.bin/ch"));
  symlinkSync(ch, project.path("node_modules/.bin/ch"));
  const { exitCode, stderr } = await project.run(process.execPath, [ch, "init", "--yes"]);
  if (exitCode !== 0) throw new Error(`${ch} init failed: ${stderr}`);
  return project;
}

type Request = (round: number) => object;

/** Runs a command on a request, and gives its stderr. It throws unless the exit code is 0. */
function send(project: Project, [program = "", ...args]: string[], request: Request, round: number): string {
  const common = { session_id: "bench", cwd: project.root, transcript_path: project.path("../session.jsonl") };
  const env = { ...project.env, CLAUDE_PROJECT_DIR: project.root };
  const input = JSON.stringify({ ...common, tool_use_id: `toolu_${round}`, ...request(round) });
  const { status, stderr } = spawnSync(program, args, { cwd: project.root, env, input });
  if (status !== 0) throw new Error(`${args.join(" ")} exited with ${status}: ${stderr}`);
  return String(stderr);
}

/** Returns a function that starts Node on a script and sends it a request. */
export function coldCall(project: Project, args: string[], request: Request): (round: number) => void {
  return (round) => void send(project, [process.execPath, ...args], request, round);
}

/** The instructions that one cold call takes. Unlike its time, that does not change with the machine's load. */
export function instructionsOf(
  project: Project,
  args: string[],
  request: Request,
  { warmUps, prepare }: { warmUps: number; prepare?(): void },
): number {
  // Any other flag of V8's would make Node compile its own modules anew.
  const node = [process.execPath, "--random-seed=1", ...args];
  const counter = ["valgrind", "--tool=cachegrind", "--cache-sim=no", "--cachegrind-out-file=/dev/null"];
  let report = "";
  for (let round = 0; round <= warmUps; round++) {
    prepare?.();
    report = send(project, round < warmUps ? node : [...counter, ...node], request, round);
  }
  return Number(/I\s+refs:\s+([\d,]+)/.exec(report)?.[1]?.replaceAll(",", ""));
}

/** Whether a hook blocks a Bash command, or asks about it. The command is not run. */
export async function stops(project: Project, hook: string[], command: string): Promise<boolean> {
  const session = { session_id: "bench", cwd: project.root, transcript_path: project.path("../session.jsonl") };
  const call = { hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } };
  const options = { input: JSON.stringify({ ...session, ...call }), env: { CLAUDE_PROJECT_DIR: project.root } };
  const { exitCode, stdout, stderr } = await project.run(process.execPath, hook, options);
  if (exitCode !== 0 && exitCode !== 2) throw new Error(`${hook[0]} exited with ${exitCode}: ${stderr}`);
  return exitCode === 2 || /^(?:deny|ask)$/.test(JSON.parse(stdout || "{}").hookSpecificOutput?.permissionDecision);
}

/** The arguments of the hooks that `ch init` wrote. */
export function chArguments(project: Project): string[] {
  const flag = /--plugins=[\w,-]+/.exec(project.read(".claude/settings.json"))?.[0] ?? "";
  return [project.path("node_modules/.bin/ch"), flag];
}

/** The `ch` of the built checkout that `CAPSULE_BENCH_AGAINST` names, to be timed in the same run. */
export function otherBuild(): string | undefined {
  const checkout = process.env.CAPSULE_BENCH_AGAINST;
  return checkout ? resolve(checkout, "apps/ch/dist/ch.cjs") : undefined;
}

export function peerScript(): string {
  const folder = new URL("../node_modules/cc-safety-net/", import.meta.url);
  const { bin } = JSON.parse(readFileSync(new URL("package.json", folder), "utf8"));
  return fileURLToPath(new URL(bin["cc-safety-net"], folder));
}

export function emptyScript(project: Project): string {
  project.write("../empty.cjs", "");
  return project.path("../empty.cjs");
}

/** Everyday requests, by name. */
export function everydayRequests(project: Project): Record<string, (round: number) => object> {
  const file_path = project.path("src/app.ts");
  const bash = { tool_name: "Bash", tool_input: { command: "npm test 2>&1 | tail -20" } };
  const read = { tool_name: "Read", tool_input: { file_path } };
  const edit = { tool_name: "Edit", tool_input: { file_path, old_string: "3000", new_string: "4000" } };
  const pre = (call: object) => (): object => ({ hook_event_name: "PreToolUse", ...call });
  const post = (call: object, tool_response: object) => (): object => ({
    hook_event_name: "PostToolUse",
    ...call,
    tool_response,
  });
  return {
    "PreToolUse Bash": pre(bash),
    "PreToolUse Bash, parsed": pre({
      tool_name: "Bash",
      tool_input: { command: 'for f in src/*.ts; do wc -l "$f"; done' },
    }),
    "PreToolUse Read": pre(read),
    "PreToolUse Edit": pre(edit),
    "PostToolUse Bash": post(bash, { stdout: "12 passed", stderr: "", interrupted: false, isImage: false }),
    "PostToolUse Read": post(read, { type: "text", file: { filePath: file_path, content: SOURCE } }),
    "PostToolUse Edit": post(edit, { filePath: file_path, originalFile: SOURCE }),
    Stop: () => ({ hook_event_name: "Stop", last_assistant_message: "Done." }),
    UserPromptSubmit: (round) => ({
      hook_event_name: "UserPromptSubmit",
      prompt: `Now fix failing login test ${round}`,
    }),
  };
}
