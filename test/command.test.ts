import { type Project, preToolUse } from "@capsule-hooks/testing";
import { useProject } from "@capsule-hooks/testing/vitest";
import { execa, execaSync } from "execa";
import { expect, test } from "vitest";

const prints = (json: object) => `echo '${JSON.stringify(json)}'`;
const specific = (fields: object) => prints({ hookSpecificOutput: { hookEventName: "PreToolUse", ...fields } });
const commands = (...lines: string[]) => lines.map((command) => ({ type: "command", command }));

const CASES: Record<string, string> = {
  refuses: "echo SAID_stderr >&2; exit 2",
  crashes: "echo SAID_crash >&2; exit 1",
  denies: `${specific({ permissionDecision: "deny", permissionDecisionReason: "SAID_json" })}; exit 1`,
  both: `${prints({ decision: "block", reason: "SAID_reason" })}; echo SAID_unheard >&2; exit 2`,
  invalid: prints({ decision: "deny", reason: "SAID_invalid" }),
  rewrites: specific({ updatedInput: { command: "echo SAID_rewritten" }, additionalContext: "SAID_context" }),
};

const hooks = {
  SessionStart: [
    { matcher: "startup", hooks: commands("echo SAID_start") },
    { matcher: "resume", hooks: commands("echo SAID_resume") },
  ],
  UserPromptSubmit: [{ hooks: commands("echo SAID_prompt") }],
  PreToolUse: [
    { matcher: "Bash", hooks: commands("cat > payload.json; echo SAID_plain") },
    {
      hooks: Object.entries(CASES).map(([name, command]) => ({ type: "command", command, if: `Bash(echo ${name} *)` })),
    },
  ],
  Stop: [{ hooks: commands(`grep -q '"stop_hook_active":true' || { echo SAID_stop >&2; exit 2; }`) }],
};

async function behaviourIn(project: Project) {
  project.write("payload.json", "{}");
  const run = await project.claude({
    steps: Object.keys(CASES).map((name) => ({ tool: "Bash", input: { command: `echo ${name}` } })),
  });
  // The client quotes a hook's command line before its words.
  const said = run.modelSaw.replace(/\[(?:echo|grep).*?\]: /g, "").match(/SAID_\w+/g);
  const payload = Object.keys(JSON.parse(project.read("payload.json"))).sort();
  return { blocked: run.toolResults.map(({ isError }) => isError), said: [...new Set(said)].sort(), payload };
}

test("a pasted hooks block does in the real client what it did in the settings", async () => {
  const native = await behaviourIn(useProject({ files: { ".claude/settings.json": JSON.stringify({ hooks }) } }));
  expect(native.blocked).toEqual([true, false, true, true, false, false]);
  const project = useProject({ plugins: { command: { hooks } } });
  await project.init();
  expect(await behaviourIn(project)).toEqual(native);
  await project.init("--fast");
  expect(await behaviourIn(project)).toEqual(native);
});

test("Claude gets a linter's findings, and hears that its file was reformatted", async () => {
  const onEdit = [
    { files: "*.js", run: ["sh", "-c", 'echo >> "$0"'] },
    { files: "*.js", run: "node --check" },
  ];
  const project = useProject({ plugins: { command: { onEdit } } });
  await project.init();
  const run = await project.claude({
    steps: [{ tool: "Write", input: { file_path: project.path("a b.js"), content: "let = ;" } }],
  });
  expect(run.modelSaw).toMatch(/"node --check" found problems in a b.js.*SyntaxError.*a b.js was reformatted/s);
});

test("a script does not outlive a ch that is killed", async () => {
  const project = useProject({
    plugins: {
      command: { hooks: { Stop: [{ hooks: commands("cat > payload.json; sleep 200 & echo $! > pid; wait") }] } },
    },
  });
  const ch = execa(project.path("node_modules/.bin/ch"), {
    cwd: project.root,
    env: project.env,
    extendEnv: false,
    input: '{"hook_event_name":"Stop"}',
    reject: false,
  });
  const patiently = { timeout: 60_000 };
  await expect.poll(() => project.exists("pid") && project.read("pid"), patiently).toMatch(/\d\n/);
  const state = () =>
    execaSync("ps", ["-o", "stat=", "-p", project.read("pid").trim()], { reject: false }).stdout.trim();
  expect(state()).toMatch(/^[^Z]/);
  ch.kill("SIGKILL");
  await expect.poll(state, patiently).toMatch(/^(Z|$)/);
});

test("a script's timeout silences neither the other scripts nor the other plugins", async () => {
  const scripts = [{ type: "command", command: "sleep 200", timeout: 0.2 }, ...commands("echo mine >&2; exit 2")];
  const project = useProject({
    plugins: { command: { hooks: { PreToolUse: [{ hooks: scripts }] } }, "loc-validator": { max: 1 } },
  });
  const result = await project.hook(preToolUse("Write", { file_path: "a.ts", content: "a();\nb();" }));
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringMatching(/^\[command\] mine\n\[loc-validator\]/) });
  expect(result.json.systemMessage).toContain("did not finish within 0.2 s");
});
