import { readdirSync } from "node:fs";
import { postToolUse, preToolUse } from "@capsule-hooks/testing";
import { useProject } from "@capsule-hooks/testing/vitest";
import { expect, it } from "vitest";
import { bash, isRunning, localPlugin } from "./support/local-plugin.ts";
import { residentOf } from "./support/resident-calls.ts";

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

it("reads requests whole, whether they share a chunk or span many", async () => {
  const send = residentOf(
    await fastProject(localPlugin("p", "return sdk.block(event.toolInput.command.replace(/é{9}/g, ''));")),
  );
  const lengths = [1, 180_002, 3, 4, 90_005];
  const answers = await Promise.all(lengths.map((length) => send(preToolUse("Bash", { command: "é".repeat(length) }))));
  expect(answers.map((each) => each.hookSpecificOutput.permissionDecisionReason)).toEqual(
    [1, 2, 3, 4, 5].map((left) => `[p] ${"é".repeat(left)}`),
  );
});

it("lets the config look at stdin", async () => {
  const project = await fastProject(localPlugin("p", "return sdk.block(options.from);"));
  const send = residentOf(project);
  await send(preToolUse("Bash", { command: "ls" }));
  project.write(
    "capsule.config.ts",
    'export default { plugins: { "./p.ts": { from: process.stdin.isTTY ? "a terminal" : "a pipe" } } };',
  );
  const answer = await send(preToolUse("Bash", { command: "ls" }));
  expect(answer.hookSpecificOutput.permissionDecisionReason).toBe("[p] a pipe");
});

it("moves the store into a new repository before a command that could remove it", async () => {
  const project = useProject();
  await project.init("--fast");
  await project.ch(["log", "discovery", "decision", "The port comes from the settings"]);
  const send = residentOf(project);
  await send(preToolUse("Bash", { command: "ls" }));
  project.git("init", "--quiet");
  await send(preToolUse("Bash", { command: "ls && git clean -fdx" }));
  project.git("clean", "-fdx", ".claude/ch");
  expect((await project.ch(["recall", "port"])).stdout).toContain("The port comes from the settings");
});

it("has written a worktree's records before a command elsewhere could remove it", async () => {
  const project = useProject({ git: true, files: { "a.txt": "a\n" } });
  await project.init("--fast");
  project.git("worktree", "add", "--quiet", ".claude/worktrees/w");
  const cwd = project.path(".claude/worktrees/w");
  const send = residentOf(project);
  for (let round = 1; round <= 3; round++) {
    await send(postToolUse("Read", { file_path: `${cwd}/a.txt` }, {}, { cwd }));
    await send(preToolUse("Bash", { command: `git worktree remove ${cwd}` }));
    expect(project.read(".claude/worktrees/w/.claude/ch/log/ledger.jsonl").match(/PostToolUse/g)).toHaveLength(round);
  }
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

it("runs a plugin's tool as the agent that called it, also among parallel subagents", async () => {
  const project = await fastProject(`import * as z from "zod/mini";
    import { appendFileSync } from "node:fs";
    export default { name: "p", setup(api) {
      api.on("SubagentStop", (event) => appendFileSync("stops", event.lastAssistantMessage + " " + event.agentId + "\\n"));
      api.tool({ name: "who", description: "Notes the caller", allow: true, input: z.object({ name: z.string() }),
        run: ({ name }, ctx) => (appendFileSync("calls", name + " " + ctx.session.agentId + "\\n"), "ok") });
    } };`);
  const names = ["ann", "bob", "cy"];
  const who = (name) => ({ tool: "mcp__capsule__who", input: { name } });
  const agent = (name) => ({
    tool: "Agent",
    input: { description: name, prompt: `You are <${name}>`, run_in_background: false },
  });
  // No subagent calls until all of them are about to.
  const waiting = [];
  const allAreReady = () =>
    new Promise((go) => {
      if (waiting.push(go) === names.length) for (const release of waiting) release();
    });
  const turn = async ({ messages }) => {
    const name = /You are <(\w+)>/.exec(JSON.stringify(messages[0]))?.[1];
    if (JSON.stringify(messages).includes('"name":"mcp__capsule__who"')) return { text: name ?? "done" };
    if (name) await allAreReady();
    return who(name ?? "main");
  };
  await project.claude({ steps: [names.map(agent), ...Array(8).fill(turn)] });
  const linesOf = (file) => project.read(file).trim().split("\n").sort();
  expect(linesOf("stops")).toEqual(names.map((name) => expect.stringMatching(`^${name} a[0-9a-f]+$`)));
  expect(linesOf("calls")).toEqual([...linesOf("stops"), "main undefined"]);
});

it("tells the main agent of a note that a subagent kept, and not of its own", async () => {
  const project = useProject();
  await project.init("--fast");
  const remember = (text) => ({ tool: "mcp__capsule__remember", input: { category: "bug", text } });
  const agent = { tool: "Agent", input: { description: "Look", prompt: "Look around", run_in_background: false } };
  const steps = [remember("Stripe refunds are slow"), agent, remember("Stripe webhooks arrive twice")];
  const { sessionId } = await project.claude({ steps });
  const prompt = { hookEventName: "UserPromptSubmit", sessionId, prompt: "Mend the Stripe webhooks and refunds" };
  const { stdout } = await project.hook(prompt);
  expect(stdout).toContain("arrive twice");
  expect(stdout).not.toContain("are slow");
});

const readOf = (project, file) => postToolUse("Read", { file_path: project.path(file) }, { type: "text", file: {} });

it("has a read in the session's log before an external plugin hears of it", async () => {
  const code = `import { readdirSync, readFileSync } from "node:fs";
    export default { name: "p", setup: (api) => api.after("read", (_, { store }) => {
      const folder = store.path("memory/sessions-v1");
      return { kind: "context", text: readdirSync(folder).map((name) => readFileSync(folder + "/" + name)).join() };
    }) };`;
  const project = useProject({ files: { "p.ts": code, "a.txt": "" }, plugins: { capsule: {}, "./p.ts": {} } });
  await project.init("--fast");
  const answer = await residentOf(project)(readOf(project, "a.txt"));
  expect(answer.hookSpecificOutput.additionalContext).toContain('"path":"a.txt"');
});

it("waits for an external plugin's record, since the client may end the host as soon as it has answered", async () => {
  const project = await fastProject(`import { appendFileSync } from "node:fs";
    export default { name: "p", setup: (api) => api.after("read", { onlyRecords: true }, async ({ path }) => {
      await new Promise((resolve) => setTimeout(resolve, 200));
      appendFileSync(path, "seen");
    }) };`);
  await residentOf(project)(readOf(project, "a.txt"));
  expect(project.read("a.txt")).toBe("seen");
});
