import { chArguments, coldCall, defaultProject, emptyScript, everydayRequests, peerScript } from "../hook-timing.ts";
import { sideBySide } from "../measure.ts";
import { ms, ratio, type Section } from "../report.ts";

const ROUNDS = 60;
const [EMPTY, PEER] = ["Empty Node script", "cc-safety-net 2.4.5, PreToolUse Bash"];

export default async function coldHook(): Promise<Section[]> {
  const project = await defaultProject();
  try {
    await project.ch(["log", "discovery", "decision", "The port comes from the settings", "--file", "src/app.ts"]);
    const ch = chArguments(project);
    coldCall(project, ch, () => ({ hook_event_name: "SessionStart", source: "startup" }))(0);
    const requests = everydayRequests(project);
    const bash = requests["PreToolUse Bash"] ?? Object;
    const timings = await sideBySide<string>(
      {
        [EMPTY]: coldCall(project, [emptyScript(project)], bash),
        [PEER]: coldCall(project, [peerScript(), "hook", "--claude-code"], bash),
        ...Object.fromEntries(
          Object.entries(requests).map(([name, request]) => [`ch, ${name}`, coldCall(project, ch, request)]),
        ),
      },
      { rounds: ROUNDS, warmUp: 8 },
    );
    const [empty = 0, peer = 0] = [timings[EMPTY]?.median, timings[PEER]?.median];
    const rows = Object.entries(timings).map(([name, { median, p95 }]) => [
      name,
      ms(median),
      ms(p95),
      ratio(median, empty),
      ratio(median, peer),
    ]);
    return [
      {
        title: "A cold hook",
        method: `From starting the process to its exit, ${ROUNDS} rounds in turn, with every default plugin on, a TypeScript config and one discovery stored. The Bash command is \`npm test 2>&1 | tail -20\`; the parsed one is a loop over a glob. The Read is of the file that the discovery is about, and Stop runs \`git status\`.`,
        table: [["Process", "Median", "95th percentile", "Against empty Node", "Against cc-safety-net"], ...rows],
      },
    ];
  } finally {
    project.dispose();
  }
}
