import { readdirSync, rmSync } from "node:fs";
import { postToolUse } from "@capsule-hooks/testing";
import { useProject } from "@capsule-hooks/testing/vitest";
import { expect, test } from "vitest";

const plugins = { capsule: {}, journal: {} };
const count = (text, part) => text.split(part).length - 1;

test("a decision reaches the next session, survives /compact, and is marked once its file changes", async () => {
  const project = useProject({ git: true, plugins, files: { "src/pay.ts": "export const cents = 1;\n" } });
  await project.init();
  const command = 'ch log discovery decision "Money is kept in cents" --file src/pay.ts';
  const first = await project.claude({ allowedTools: [], steps: [{ tool: "Bash", input: { command } }] });
  expect(first.toolResults[0].text).toMatch(/^Noted as/);
  expect(project.read("docs/exploration/CURRENT_SESSION.md")).toContain("- 🎯 **Decision**: Money is kept in cents");

  const second = await project.claude();
  expect(count(second.modelSaw, "Money is kept in cents")).toBe(1);
  expect(second.modelSaw).toContain("LAST_SESSION");
  expect(second.modelSaw).not.toContain("possibly outdated");
  const answers = second.messages.filter((m) => m.subtype === "hook_response" && m.hook_event === "UserPromptSubmit");
  expect(answers.map(({ stdout }) => stdout)).toEqual([""]);

  project.write("src/pay.ts", "export const euros = 1;\n");
  const args = ["--resume", second.sessionId];
  const compacted = await project.claude({ prompt: "/compact", args, sideStep: { text: "A summary" } });
  const afterCompact = compacted.messages.filter((m) => m.subtype === "hook_response" && /compact/.test(m.hook_name));
  expect(afterCompact.map(({ stdout }) => stdout).join()).toContain("(possibly outdated) Money is kept in cents");
  expect((await project.claude({ args })).modelSaw).toContain("(possibly outdated) Money is kept in cents");
});

test.each([[[]], [["--fast"]]])("work done through the shell is remembered (ch init %s)", async (flags) => {
  const files = { "pay.ts": "cents\n", "tax.ts": "rate\n", "vat.ts": "vat\n", "old.ts": "\n" };
  // The first session starts with no notes, so that only a read can bring one.
  const quiet = { capsule: { discoveries: 0 }, journal: { loadEntries: 0 } };
  const project = useProject({ git: true, plugins: quiet, files });
  await project.init(...flags);
  await project.ch(["log", "discovery", "bug", "Rounding happens twice", "--file", "tax.ts"]);
  const commands = [
    "sed -n 1,5p tax.ts",
    "cat vat.ts",
    "sed -i s/rate/rates/ tax.ts && cat > new.ts <<'END'\nfresh\nEND",
    "rm old.ts; echo euros >> pay.ts; false",
  ];
  const first = await project.claude({ steps: commands.map((command) => ({ tool: "Bash", input: { command } })) });
  const sent = first.requests.map(({ messages }) => JSON.stringify(messages));
  expect(sent[0]).not.toContain("Rounding");
  expect(sent[1]).toMatch(/About this file.*Rounding happens twice/);
  const { files: used } = JSON.parse((await project.ch(["summary", "--json"])).stdout);
  expect(Object.fromEntries(used.map(({ path, action }) => [path, action]))).toEqual({
    "vat.ts": "read",
    "tax.ts": "edit",
    "new.ts": "write",
    "old.ts": "delete",
    "pay.ts": "edit",
  });

  const { modelSaw } = await project.claude();
  expect(modelSaw).toMatch(/LAST_SESSION.*files\[5\]: (?=.*old.ts \(deleted\))(?=.*pay.ts)(?=.*new.ts)(?=.*tax.ts)/s);
  expect(modelSaw).toContain("(possibly outdated) Rounding happens twice");
  expect(modelSaw).not.toContain("CHANGED_OUTSIDE_CLAUDE");
});

test.each(["capsule", "journal", "team-memory", "capsule,journal,team-memory", "team-memory,journal,capsule"])(
  "with %s on, each event is recorded once and each note is sent once",
  async (names) => {
    const project = useProject({ files: { "a.ts": "", ".capsule/team/note.md": "Money is kept in cents\n" } });
    await project.ch(["team", "sync"]);
    await project.ch(["log", "discovery", "bug", "Walruses leak"]);
    const hook = (event) => project.hook({ sessionId: "one", ...event }, { plugins: names.split(",") });
    const { stdout } = await hook({ hookEventName: "SessionStart", source: "startup" });
    expect([count(stdout, "in cents"), count(stdout, "Walruses")]).toEqual([
      Number(names !== "journal"),
      Number(names !== "team-memory"),
    ]);
    await hook({ hookEventName: "UserPromptSubmit", prompt: "go on" });
    await hook(postToolUse("Read", { file_path: project.path("a.ts") }, {}));
    project.write("b.ts", "");
    await hook(postToolUse("Bash", { command: "cat a.ts; touch b.ts" }, {}));
    await hook(postToolUse("TaskCreate", { subject: "Ship" }, { task: { id: "1" } }));
    await hook({ hookEventName: "Stop" });
    const appends = project.read(".claude/ch/memory/sessions-v1/one.jsonl").trim().split("\n\n");
    const kinds = appends.map((lines) =>
      lines
        .split("\n")
        .map((line) => JSON.parse(line).is)
        .join(),
    );
    expect(kinds.filter((kind) => kind !== "told")).toEqual([
      "start",
      "prompt",
      "file",
      "file,file,command",
      "task",
      "stop",
    ]);
  },
);

test.each([[[]], [["--fast"]]])(
  "the next session is told of a sweep that names no file (ch init %s)",
  async (flags) => {
    const files = Object.fromEntries(Array.from({ length: 30 }, (_, n) => [`src/${n}.ts`, "Context\n"]));
    const project = useProject({ git: true, plugins: { ...plugins, "file-history": {} }, files });
    await project.init(...flags);
    const command = "grep -rl Context src | xargs sed -i s/Context/Scope/";
    await project.claude({ steps: [{ tool: "Bash", input: { command } }] });
    const { modelSaw } = await project.claude();
    expect(modelSaw).toMatch(/LAST_SESSION.*files\[15\]: src\/\d+\.ts.*filesChanged: 30/s);
    expect(modelSaw).not.toContain("CHANGED_OUTSIDE_CLAUDE");
  },
);

test("a teammate's withdrawn note is not sent, though the plugin that sends it is listed first", async () => {
  const project = useProject({ files: { ".capsule/team/note.md": "Money is kept in cents\n" } });
  const start = async (sessionId) =>
    (await project.hook({ hookEventName: "SessionStart", sessionId }, { plugins: ["capsule", "team-memory"] })).stdout;
  expect(await start("one")).toMatch(/<capsule>.*in cents.*<\/capsule>/);
  rmSync(project.path(".capsule/team/note.md"));
  expect(await start("two")).not.toContain("in cents");
});

test("a subagent starts with the discoveries that bear on its brief", async () => {
  const project = useProject({ plugins });
  await project.init();
  await project.ch(["log", "discovery", "bug", "Stripe webhooks arrive twice"]);
  await project.ch(["log", "discovery", "pattern", "Buttons are teal"]);
  const input = { description: "Webhooks", prompt: "Study the Stripe webhooks", run_in_background: false };
  const { requests } = await project.claude({ steps: [{ tool: "Agent", input }] });
  const own = requests.map(({ messages }) => JSON.stringify(messages)).find((text) => text.includes("Known about"));
  expect(own).toContain("arrive twice");
  expect(own).not.toContain("teal");
  expect((await project.ch(["summary"])).stdout).toContain("Subagents (1)");
});

test("32 processes that log at once into a new store lose nothing", async () => {
  const project = useProject();
  const texts = Array.from({ length: 32 }, (_, n) => `Parallel note ${n}`);
  const results = await Promise.all(texts.map((text) => project.ch(["log", "discovery", "insight", text])));
  expect(results.filter(({ exitCode }) => exitCode !== 0)).toEqual([]);
  const found = JSON.parse((await project.ch(["recall", "parallel", "--limit", "99", "--json"])).stdout);
  expect(found.map(({ text }) => text).sort()).toEqual(texts.sort());
  expect(count(project.read("docs/exploration/CURRENT_SESSION.md"), "Parallel note")).toBe(32);
});

test("worktrees share discoveries, and a damaged store is set aside and refilled from the journal", async () => {
  const project = useProject({ git: true });
  await project.ch(["log", "discovery", "decision", "Walruses are cached"]);
  project.git("worktree", "add", "--quiet", "../other");
  expect((await project.ch(["recall", "walrus"], { cwd: "../other" })).stdout).toContain("Walruses");
  project.write(".claude/ch/memory.db", "not a database".repeat(500));
  const { json } = await project.hook(
    { hookEventName: "SessionStart", source: "startup" },
    { plugins: ["capsule", "journal"] },
  );
  expect(json.systemMessage).toMatch(/damaged.*set aside/);
  expect(json.hookSpecificOutput.additionalContext).toContain("Walruses");
});

test("text that starts with a dash is text, and a mistyped flag is still refused", async () => {
  const project = useProject({ files: { "deploy.sh": "" } });
  await project.ch(["log", "discovery", "insight", "--force is needed to deploy", "--file", "deploy.sh"]);
  for (const query of [["--force deploy"], ["--", "--force"]])
    expect(JSON.parse((await project.ch(["recall", "--json", ...query])).stdout)).toMatchObject([
      { text: "--force is needed to deploy", files: ["deploy.sh"] },
    ]);
  const { exitCode, stderr } = await project.ch(["log", "discovery", "bug", "It leaks", "--globl"]);
  expect([exitCode, stderr]).toEqual([1, expect.stringMatching(/unknown option '--globl'.*put -- before/)]);
});

test("a client that is killed mid-turn is restored, with its files and tasks", async () => {
  const project = useProject({ git: true, plugins, files: { "a.ts": "1\n" } });
  await project.init();
  const steps = [
    { tool: "TaskCreate", input: { subject: "Ship the fix", description: "Soon" } },
    { tool: "Read", input: { file_path: project.path("a.ts") } },
    // A resident host records a Read after its answer, and before its next one.
    { tool: "Bash", input: { command: "true" } },
    () => {
      // The scratch home lists only the client that this test started.
      const [own] = readdirSync(`${project.home}/.claude/sessions`).filter((name) => /^\d+\.json$/.test(name));
      process.kill(Number.parseInt(own, 10), "SIGKILL");
      return { text: "Never read" };
    },
  ];
  const killed = await project.claude({ steps, args: ["--model", "claude-sonnet-4-5"] });
  expect(killed.exitCode).not.toBe(0);
  expect((await project.claude()).modelSaw).toMatch(/LAST_SESSION.*branch: main.*a\.ts.*pending,Ship the fix/s);
});

test("with the resident host, Claude remembers through a tool, with no prompt", async () => {
  const project = useProject({ plugins });
  await project.init("--fast");
  const server = Object.keys(JSON.parse(project.read(".mcp.json")).mcpServers)[0];
  const remember = { tool: `mcp__${server}__remember`, input: { category: "bug", text: "Zebras leak" } };
  const steps = [{ tool: "Bash", input: { command: "echo" } }, remember];
  expect((await project.claude({ allowedTools: [], steps })).toolResults[1].text).toMatch(/^Noted as/);
  expect(project.read("docs/exploration/CURRENT_SESSION.md")).toContain("Zebras leak");
});
