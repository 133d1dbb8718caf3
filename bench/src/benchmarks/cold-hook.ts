import { appendFileSync, existsSync } from "node:fs";
import type { Project } from "@capsule-hooks/testing";
import {
  chArguments,
  coldCall,
  defaultProject,
  emptyScript,
  everydayRequests,
  otherBuild,
  peerScript,
  projectOfBuild,
} from "../hook-timing.ts";
import { sideBySide } from "../measure.ts";
import { addSession, SHARED, sharedSessions } from "../memory/transcripts.ts";
import { ms, ratio, type Section } from "../report.ts";

const ROUNDS = 100;
const UNSHOWN = "unshown ";
const [EMPTY, PEER] = ["Empty Node script", "cc-safety-net 2.4.5, PreToolUse Bash"];

const FILES = 300;

const promptOf = (prompt: string) => (): object => ({ hook_event_name: "UserPromptSubmit", prompt });

const before = (command: string) => (): object => ({
  hook_event_name: "PreToolUse",
  tool_name: "Bash",
  tool_input: { command },
});

const READ_ONLY_COMMANDS = {
  "PreToolUse Bash, `git status`": before("git status --short"),
  "PreToolUse Bash, `cat`": before("cat src/app.ts && echo 1"),
  "PreToolUse Bash, `grep`": before('grep -rn "port" src | head -5'),
};

const HARDER_PROMPTS = {
  "UserPromptSubmit, worded like a rule": promptOf("The upload should not give up so soon, and we need a retry"),
  "UserPromptSubmit, with a past": promptOf("Why did we take the port from the settings?"),
};

type Calls = Record<string, (round: number) => void>;

/** Gives the project source files, a past and a discovery, and starts a session. */
async function furnish(project: Project, ch: string[]): Promise<void> {
  for (let n = 0; n < FILES; n++) project.write(`lib/part${n % 15}/file${n}.ts`, `export const value${n} = ${n};\n`);
  project.git("add", "--all");
  project.git("commit", "--quiet", "--message=Grow");
  for (const session of existsSync(SHARED) ? sharedSessions() : []) addSession(project, session);
  const note = ["log", "discovery", "decision", "The port comes from the settings", "--file", "src/app.ts"];
  for (const args of [note, ["init", "--yes"]]) await project.run(process.execPath, [ch[0] ?? "", ...args]);
  coldCall(project, ch, () => ({ hook_event_name: "SessionStart", source: "startup" }))(0);
}

/** What the client writes before Stop, so that there is a turn to index. */
function endTurn(project: Project, round: number): void {
  const id = `toolu_${round}`;
  const input = { file_path: project.path("src/app.ts"), old_string: "3000", new_string: "4000" };
  const blocks = [
    { type: "text", text: `Raise the port to ${4000 + round}` },
    { type: "tool_use", id, name: "Edit", input },
    { type: "tool_result", tool_use_id: id, content: "The file has been updated." },
    { type: "text", text: `The port is now ${4000 + round}.` },
  ];
  for (const [index, block] of blocks.entries()) {
    const type = index % 2 === 0 ? "user" : "assistant";
    const common = { type, uuid: `${round}-${index}`, sessionId: "bench", cwd: project.root, timestamp: new Date() };
    const record = { ...common, message: { role: type, content: [block] } };
    appendFileSync(project.path("../session.jsonl"), `${JSON.stringify(record)}\n`);
  }
}

/** A cold call for each everyday request, in the order of a turn. */
async function callsIn(project: Project, prefix: string): Promise<Calls> {
  const ch = chArguments(project);
  await furnish(project, ch);
  const requests = { ...READ_ONLY_COMMANDS, ...everydayRequests(project), ...HARDER_PROMPTS };
  const calls: Calls = {};
  for (const [name, request] of Object.entries(requests)) {
    if (name === "Stop") calls[`${UNSHOWN}${prefix}`] = (round) => endTurn(project, round);
    calls[prefix + name] = coldCall(project, ch, request);
  }
  return calls;
}

export default async function coldHook(): Promise<Section[]> {
  const project = await defaultProject();
  const other = otherBuild();
  const otherProject = other ? await projectOfBuild(other) : undefined;
  try {
    const bash = everydayRequests(project)["PreToolUse Bash"] ?? Object;
    const shown = {
      [EMPTY]: coldCall(project, [emptyScript(project)], bash),
      [PEER]: coldCall(project, [peerScript(), "hook", "--claude-code"], bash),
      ...(await callsIn(project, "ch, ")),
    };
    const compared = otherProject && (await callsIn(otherProject, "other ch, "));
    const timings = await sideBySide<string>({ ...shown, ...compared }, { rounds: ROUNDS, warmUp: 8 });
    const names = Object.keys(shown).filter((name) => !name.startsWith(UNSHOWN));
    const rows = names.map((name) => {
      const { median = 0, p95 = 0 } = timings[name] ?? {};
      const rivals = [EMPTY, PEER, ...(other ? [`other ${name}`] : [])].map((rival) => timings[rival]?.median);
      return [name, ms(median), ms(p95), ...rivals.map((rival) => (rival ? ratio(median, rival) : ""))];
    });
    const heading = ["Process", "Median", "95th percentile", "Against empty Node", "Against cc-safety-net"];
    return [
      {
        title: "A cold hook",
        method: `From starting the process to its exit, ${ROUNDS} rounds in turn, with every default plugin on, a TypeScript config, ${FILES} source files, the public sessions indexed and one discovery stored. The Bash command is \`npm test 2>&1 | tail -20\`, which takes a checkpoint. The others are read-only: \`git status --short\`, \`cat\` of a source file, a \`grep -rn\` of its folder, and the parsed one, which is a loop over a glob. The Read is of the file that the discovery is about, and Stop follows an edit and a new turn in the transcript. The first prompt is a plain task, the second has to be searched for a rule, and the third finds the discovery.`,
        table: [[...heading, ...(other ? ["Against the other build"] : [])], ...rows],
      },
    ];
  } finally {
    project.dispose();
    otherProject?.dispose();
  }
}
