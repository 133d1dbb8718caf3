import { createProject, type Project } from "@capsule-hooks/testing";
import { defaultProject, emptyScript, SOURCE } from "../hook-timing.ts";
import { type Call, inLockstep } from "../lockstep.ts";
import { summarise } from "../measure.ts";
import { ms, ratio, type Section } from "../report.ts";

/** With half as many, the ratio moves by well over 0.1 between runs. */
const SESSIONS = 24;
const CALLS = 40;
/** The first calls of a session also wait for the client to warm up. */
const WARM_UP = 6;
const IDLE = "The same hooks, to a server that does nothing";

const fileOf = (call: number): string => `src/file${call}.ts`;
const calls = Array.from({ length: WARM_UP + CALLS }, (_, call) => call);
const files = {
  "src/app.ts": SOURCE,
  ...Object.fromEntries(calls.map((call) => [fileOf(call), `export const value = ${call};\n`.repeat(40)])),
};

const bash = (command: string): Call => ({ tool: "Bash", input: { command } });

const KINDS: Record<string, (project: Project, call: number) => Call> = {
  "`cat`": (_, call) => bash(`cat src/app.ts && echo ${call}`),
  "`ls`": (_, call) => bash(`ls src && echo ${call}`),
  "`grep`": (_, call) => bash(`grep -rn "value = ${call};" src | head -5`),
  Read: (project, call) => ({ tool: "Read", input: { file_path: project.path(fileOf(call)) } }),
};

const bareProject = (): Project => createProject({ git: true, files });

function withEmptyHooks(project: Project): Project {
  const group = [{ hooks: [{ type: "command", command: `exec node '${emptyScript(project)}'` }] }];
  project.write(".claude/settings.json", JSON.stringify({ hooks: { PreToolUse: group, PostToolUse: group } }));
  return project;
}

/** The client's own cost of the transport: the server is the stand-in for a missing `ch`, with nothing to say. */
function withIdleServer(project: Project): Project {
  const { mcpServers } = JSON.parse(project.read(".mcp.json"));
  mcpServers.capsule.args[1] = 'exec node -e "$0" ""';
  project.write(".mcp.json", JSON.stringify({ mcpServers }));
  const settings = JSON.parse(project.read(".claude/settings.json"));
  // This hook would wait for the real server.
  delete settings.hooks.UserPromptSubmit;
  project.write(".claude/settings.json", JSON.stringify(settings));
  return project;
}

async function rowsFor(kind: string, callOf: (project: Project, call: number) => Call): Promise<string[][]> {
  const contenders = Object.entries({
    "No hooks": bareProject(),
    "Two empty Node hooks": withEmptyHooks(bareProject()),
    "ch init": await defaultProject({ files }),
    "ch init --fast": await defaultProject({ files }, "--fast"),
    [IDLE]: withIdleServer(await defaultProject({ files }, "--fast")),
  }).map(([name, project]) => ({ name, project, samples: [] as number[] }));
  try {
    const sessions = contenders.map(({ project }) => ({ project, callOf: (call: number) => callOf(project, call) }));
    for (let session = 0; session < SESSIONS; session++) {
      // By default the kit has the client print each hook's events, which users do not pay for.
      const times = await inLockstep(sessions, calls.length, { args: ["--output-format", "json"] });
      for (const [index, { samples }] of contenders.entries()) samples.push(...(times[index] ?? []).slice(WARM_UP));
    }
  } finally {
    for (const { project } of contenders) project.dispose();
  }
  const withoutHooks = contenders[0]?.samples ?? [];
  // The machine's speed drifts by more than what is measured, so each call is compared within its round.
  const addedBy = (samples: number[]): number =>
    summarise(samples.map((time, round) => time - (withoutHooks[round] ?? 0))).median;
  const byIdle = addedBy(contenders.find(({ name }) => name === IDLE)?.samples ?? []);
  return contenders.map(({ name, samples }) => {
    const { median, p95 } = summarise(samples);
    return [kind, name, ms(median), ms(p95), ms(addedBy(samples)), ratio(addedBy(samples), byIdle)];
  });
}

export default async function residentSpeed(): Promise<Section[]> {
  const table = [["Call", "Set-up", "Median", "95th percentile", "Added", "Against the idle server"]];
  for (const [kind, callOf] of Object.entries(KINDS)) table.push(...(await rowsFor(kind, callOf)));
  const method = `The real client makes ${CALLS} calls in each of ${SESSIONS} sessions, with every default plugin on. The set-ups run at once and make one call each in turn, in a random order and 10 ms apart. A call is timed from the scripted model's answer to the next request. What a set-up adds is the median of its differences from the call with no hooks in the same round. The commands are \`cat src/app.ts && echo 1\`, \`ls src && echo 1\` and a \`grep -rn\` of that folder. Each Read is of another file of 40 lines.`;
  return [{ title: "Time added to a tool call", method, table }];
}
