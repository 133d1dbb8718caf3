import { createProject, type Project, type Step } from "@capsule-hooks/testing";
import { defaultProject, emptyScript } from "../hook-timing.ts";
import { summarise } from "../measure.ts";
import { ms, ratio, type Section } from "../report.ts";

const SESSIONS = 6;
const CALLS = 40;
/** The first calls of a session also wait for the client to warm up. */
const WARM_UP = 6;
const [NONE, EMPTY] = ["No hooks", "Two empty Node hooks"];

const bareProject = (): Project => createProject({ git: true, files: { "src/app.ts": "export {};\n" } });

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

/** From one request to the model to the next, which spans one tool call and its hooks. */
async function timesPerCall(project: Project): Promise<number[]> {
  const steps = Array.from(
    { length: WARM_UP + CALLS },
    (_, n): Step => ({ tool: "Bash", input: { command: `cat src/app.ts && echo ${n}` } }),
  );
  // By default the kit has the client print each hook's events, which users do not pay for.
  const { requests, toolResults } = await project.claude({ steps, args: ["--output-format", "json"] });
  const failed = toolResults.find(({ isError }) => isError);
  if (failed) throw new Error(`A call failed: ${failed.text}`);
  return requests.map(({ at }, index) => at - (requests[index - 1]?.at ?? at)).slice(WARM_UP + 1);
}

export default async function residentSpeed(): Promise<Section[]> {
  const contenders = Object.entries({
    [NONE]: bareProject(),
    [EMPTY]: withEmptyHooks(bareProject()),
    "ch init": await defaultProject(),
    "ch init --fast": await defaultProject({}, "--fast"),
    "The same hooks, to a server that does nothing": withIdleServer(await defaultProject({}, "--fast")),
  }).map(([name, project]) => ({ name, project, samples: [] as number[] }));
  try {
    for (let session = 0; session < SESSIONS; session++)
      for (const { project, samples } of contenders) samples.push(...(await timesPerCall(project)));
  } finally {
    for (const { project } of contenders) project.dispose();
  }
  const timings = contenders.map(({ name, samples }) => ({ name, ...summarise(samples) }));
  const [none = 0, empty = 0] = timings.map(({ median }) => median);
  return [
    {
      title: "Time added to a tool call",
      method: `The real client makes ${CALLS} Bash calls in each of ${SESSIONS} sessions, the set-ups taking turns, with every default plugin on. A call is timed from one request to the scripted model to the next.`,
      table: [
        ["Set-up", "Median", "95th percentile", "Added", "Against two empty hooks"],
        ...timings.map(({ name, median, p95 }) => [
          name,
          ms(median),
          ms(p95),
          ms(median - none),
          ratio(median - none, empty - none),
        ]),
      ],
    },
  ];
}
