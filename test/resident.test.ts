import { readdirSync } from "node:fs";
import { useProject } from "@capsule-hooks/testing/vitest";
import { expect, it } from "vitest";
import { bash, isRunning, localPlugin } from "./support/local-plugin.ts";

async function fastProject(code, more = {}) {
  const project = useProject({ files: { "p.ts": code, ...more }, plugins: { "./p.ts": {} } });
  await project.init("--fast");
  return project;
}

const serverPid = (project) => project.read(`.claude/ch/serve/${readdirSync(project.path(".claude/ch/serve"))[0]}`);
const textsOf = (run) => run.toolResults.map(({ text }) => text.replace("PreToolUse:Bash hook error: ", ""));

it("offers the plugins' tools, hides its own entry point, and leaves no process", async () => {
  const project = await fastProject(`import * as z from "zod/mini";
    export default { name: "p", setup(api) {
      api.on("PreToolUse", () => {});
      api.tool({ name: "pids", description: "Says who runs", allow: true, input: z.object({ glue: z.string() }),
        run: ({ glue }) => [process.pid, process.ppid].join(glue) });
    } };`);
  const call = (name, input) => ({ tool: `mcp__capsule__${name}`, input });
  const run = await project.claude({
    steps: [call("pids", { glue: " " }), call("pids", {}), call("hook", {})],
    allowedTools: [],
  });
  expect(textsOf(run)).toEqual([
    expect.stringMatching(/^\d+ \d+$/),
    expect.stringMatching(/glue/),
    expect.stringMatching(/No such tool/),
  ]);
  expect(run.notices).toEqual([]);
  await expect.poll(() => textsOf(run)[0].split(" ").filter(isRunning), { timeout: 20_000 }).toEqual([]);
  expect(readdirSync(project.path(".claude/ch/serve"))).toEqual([]);
});

it("takes a changed plugin or config on the next call", async () => {
  const version = (word) => localPlugin("p", `return sdk.block("${word} " + options.n);`);
  const project = await fastProject(version("old"));
  const after = (file, text) => () => {
    project.write(file, text);
    return bash("true");
  };
  const steps = [
    bash("true"),
    after("p.ts", version("new")),
    after("capsule.config.ts", 'export default { plugins: { "./p.ts": { n: 2 } } };'),
  ];
  expect(textsOf(await project.claude({ steps }))).toEqual(["[p] old undefined", "[p] new undefined", "[p] new 2"]);
});

it("keeps parallel calls apart", async () => {
  const body =
    "await new Promise((wake) => setTimeout(wake, event.toolInput.command.length * 20)); return sdk.block(event.toolInput.command);";
  const commands = ["echo the slowest", "echo slower", "echo"];
  const run = await (await fastProject(localPlugin("p", body))).claude({ steps: [commands.map(bash)] });
  expect(textsOf(run).sort()).toEqual(commands.map((command) => `[p] ${command}`).sort());
});

it("gives a plugin the same event as a command hook does, for text that looks like JSON too", async () => {
  const recorder = `import { appendFileSync } from "node:fs";
    export default { name: "p", setup(api) {
      for (const name of ["PreToolUse", "PostToolUse", "PostToolUseFailure"])
        api.on(name, ({ sessionId, transcriptPath, promptId, toolUseId, durationMs, ...event }) => {
          const changing = [sessionId, transcriptPath, promptId, toolUseId, durationMs].map((value) => typeof value);
          appendFileSync("events", JSON.stringify({ ...event, changing }) + "\\n");
        });
    } };`;
  const server = `require("readline").createInterface(process.stdin).on("line", (line) => {
    const { id, params } = JSON.parse(line);
    const result = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo: { name: "s", version: "1" },
      tools: [{ name: "t", inputSchema: { type: "object" } }], content: [], structuredContent: { a: 1 } };
    if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result }));
  });`;
  const mcp = JSON.stringify({ mcpServers: { other: { command: "node", args: ["server.cjs"] } } });
  const project = await fastProject(recorder, { "server.cjs": server, "other.json": mcp });
  const record = async () => {
    project.write("events", "");
    const steps = [bash("echo '${cwd}'"), bash("exit 3"), { tool: "mcp__other__t", input: {} }];
    await project.claude({ steps, allowedTools: ["Bash", "mcp__other"], args: ["--mcp-config", "other.json"] });
    return project
      .read("events")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
  };
  const resident = await record();
  await project.init();
  expect(resident.at(-1).toolResponse).toBe('{"a":1}');
  expect(resident).toEqual(await record());
});

it("goes on after a plugin was stuck in a loop, and after the server was killed", async () => {
  const project = await fastProject(
    localPlugin(
      "p",
      'while (event.toolInput.command === "echo loop"); return sdk.block("Heard.");',
      "timeoutMs: 1000,",
    ),
  );
  const kill = async () => {
    const pid = serverPid(project);
    process.kill(Number(pid), "SIGKILL");
    await expect.poll(() => isRunning(pid), { timeout: 20_000 }).toBe(false);
    await new Promise((wake) => setTimeout(wake, 500));
    return bash("true");
  };
  const run = await project.claude({ steps: [bash("echo loop"), bash("true"), kill] });
  expect(textsOf(run)).toEqual(["loop", "[p] Heard.", "[p] Heard."]);
  expect(run.notices).toEqual([expect.stringMatching(/did not answer within 1 s/)]);
});

it("blocks guarded calls while the server is disabled, and tells the user how to recover", async () => {
  const project = await fastProject(localPlugin("p", "", "guard: true,"));
  const run = await project.claude({ steps: [bash("touch made")], args: ["--strict-mcp-config"] });
  expect([project.exists("made"), run.notices]).toEqual([
    false,
    [expect.stringMatching(/is not running.*\/mcp.*"ch init"/)],
  ]);
});
