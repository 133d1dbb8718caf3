import { appendFileSync, cpSync, existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { createProject, type Project, preToolUse } from "@capsule-hooks/testing";
import { useProject } from "@capsule-hooks/testing/vitest";
import { afterAll, afterEach, beforeAll, describe, expect, it } from "vitest";
import { CHROMIUM, type Visit, visit } from "./support/browser.ts";
import { transcriptFolder, writeTranscript } from "./support/transcripts.ts";

const SHARED = process.env.CAPSULE_TRANSCRIPTS ?? join(import.meta.dirname, "../../shared/transcripts");
const MARKUP = `</script><!--<img src=x onerror=alert(1)> $& "q"`;
const SECRET = `ghp_${"a1B2c3D4e".repeat(4)}`;

async function reportOf(project) {
  const { exitCode, stderr } = await project.ch(["report", "--out", "../out/report.html"]);
  expect([exitCode, stderr]).toEqual([0, ""]);
  return JSON.parse(/id="report">(.*?)<\/script>/.exec(project.read("../out/report.html"))[1]);
}

const use = (tool, input, fails = false) => ({ tokens: 100_000, tool, input, fails });
const done = (...texts) => use("TodoWrite", { todos: texts.map((content) => ({ content, status: "completed" })) });

describe("ch report", () => {
  it("counts a real session once, from its transcript and then from memory alone", async () => {
    const project = useProject({ git: true, files: { "a.ts": "one\n" }, plugins: { capsule: {} } });
    await project.init();
    const file_path = project.path("a.ts");
    const { sessionId, result } = await project.claude({
      prompt: "Rename it",
      args: ["--model", "claude-sonnet-4-5"],
      steps: [
        { tool: "TaskCreate", input: { subject: "Rename one", description: "In a.ts" } },
        { tool: "Read", input: { file_path } },
        { tool: "Edit", input: { file_path, old_string: "one", new_string: "two" } },
        { tool: "TaskUpdate", input: { taskId: "1", status: "completed" } },
        { tool: "Agent", input: { description: "Check it", prompt: "Look", subagent_type: "Explore" } },
      ],
    });
    const report = await reportOf(project);
    expect(report).toMatchObject({
      sessions: [{ id: sessionId, title: "Rename it", prompts: 1, branch: "main" }],
      files: { rows: [{ path: "a.ts", reads: 1, edits: 1, sessions: 1 }] },
      tasks: [{ text: "Rename one" }],
      subagents: [{ type: "Explore", text: "Check it" }],
    });
    expect(report.sessions[0].costUsd).toBeCloseTo(result.total_cost_usd, 6);

    rmSync(transcriptFolder(project), { recursive: true });
    expect(await reportOf(project)).toMatchObject({
      sessions: [{ id: sessionId, costUsd: null }],
      files: { rows: [{ path: "a.ts", edits: 1 }] },
      tasks: [{ text: "Rename one" }],
      subagents: [{ type: "Explore" }],
    });
  });

  it("counts neither a failed call nor what a fork repeats, and sees a session grow", async () => {
    const project = useProject({ files: { ".claude/ch/.gitignore": "*" } });
    const turns = [
      "go",
      use("Edit", { file_path: "a.ts" }),
      use("Edit", { file_path: "b.ts" }, true),
      done("A"),
      done("A", "B"),
    ];
    writeTranscript(project, "one", turns);
    const fork = writeTranscript(project, "fork", turns, { copyOf: "one" });
    appendFileSync(fork, '{"type":"user","mess');
    const { files, tasks } = await reportOf(project);
    expect(files.rows).toEqual([{ path: "a.ts", reads: 0, edits: 1, sessions: 1 }]);
    expect(tasks.map(({ text }) => text)).toEqual(["B", "A"]);
    writeTranscript(project, "fork", [...turns, done("C")], { copyOf: "one" });
    expect((await reportOf(project)).tasks).toHaveLength(3);
  });

  it("keeps the peak and the compaction of a long session", async () => {
    const project = useProject();
    const climb = (length) => Array.from({ length }, (_, n) => ({ tokens: 100 * (n + 1) }));
    writeTranscript(project, "long", ["go", ...climb(1234), { compact: "auto" }, ...climb(500)]);
    const [{ context, compactions }] = (await reportOf(project)).sessions;
    expect(context.length).toBeLessThan(200);
    expect(context).toEqual(
      expect.arrayContaining([
        [1234, 123_400],
        [1235, 100],
        [1734, 50_000],
      ]),
    );
    expect(compactions).toEqual([{ response: 1234, trigger: "auto" }]);
    expect(project.exists(".claude")).toBe(false);
  });

  it("agrees with the known cost of the public transcripts", async ({ skip }) => {
    skip(!existsSync(SHARED), "../shared/transcripts is absent");
    const project = useProject();
    for (const name of readdirSync(join(SHARED, "projects")))
      cpSync(join(SHARED, "projects", name), transcriptFolder(project), { recursive: true });
    const { costs } = await reportOf(project);
    expect(costs.reduce((sum, { costUsd }) => sum + costUsd, 0)).toBeCloseTo(33.42, 2);
  });

  it("writes where git does not look, and refuses an --out that is no file", async () => {
    const project = useProject({ git: true, files: { "a.ts": "" } });
    expect((await project.ch(["report"])).stdout).toContain(project.path(".claude/ch/report.html"));
    expect(project.git("status", "--porcelain")).toBe("");
    for (const out of [".", "new/", "a.ts/report.html"])
      expect(await project.ch(["report", "--out", out])).toMatchObject({
        exitCode: 1,
        stderr: expect.stringContaining("Give --out"),
      });
  });
});

describe.skipIf(!CHROMIUM)(CHROMIUM ? "the page" : "the page (skipped: chromium is not on PATH)", () => {
  let project: Project;
  let browser: Visit;
  let page: Visit["page"];
  const rows = (table) => page.getByRole("table", { name: table }).locator("tbody tr").allTextContents();

  beforeAll(async () => {
    project = createProject({ git: true, files: { ".env": "A=1", "a.ts": "" } });
    const text = `${MARKUP} ${SECRET}`;
    const agent = use("Agent", { description: text, subagent_type: text });
    const turns = [
      text,
      use("Read", { file_path: `<b>${SECRET}.ts` }),
      done(text),
      agent,
      { compact: "auto" },
      { tokens: 9 },
    ];
    writeTranscript(project, "first", turns, { start: "2026-03-01T10:00:00Z" });
    for (let n = 1; n <= 12; n++)
      writeTranscript(project, `s${n}`, [`Job ${n}`, { tokens: 1000 }], {
        start: `2026-04-${n + 10}`,
        model: "claude-next",
      });
    await project.ch(["log", "discovery", "bug", text]);
    await project.ch(["log", "discovery", "decision", "The Größe is cached", "--file", "a.ts"]);
    project.write("a.ts", "changed");
    await project.hook(preToolUse("Bash", { command: `cat .env # ${text}` }));
    await reportOf(project);
    browser = await visit(project.path("../out/report.html"), project.env);
    page = browser.page;
  });
  afterEach(async () => {
    expect(browser.mishaps).toEqual([]);
    await page.reload();
  });
  afterAll(async () => {
    await browser?.close();
    project.dispose();
  });

  it("shows the user's text as text, without its secrets", async () => {
    expect(project.read("../out/report.html")).not.toContain(SECRET.slice(4));
    await page.getByLabel("Search sessions").fill("onerror");
    await expect.poll(() => rows("Sessions"), { timeout: 30_000 }).toHaveLength(1);
    for (const table of ["Sessions", "Tasks finished", "Subagents used", "Discoveries", "Blocks"])
      expect((await rows(table)).join()).toContain(`${MARKUP} [REDACTED]`);
    expect(await page.locator("img, b").count()).toBe(0);
  });

  it("has the cost, the ledger, and no price for an unknown model", async () => {
    expect(await rows("Cost by model")).toEqual(["claude-sonnet-4-5300K$0.90", "claude-next12Kunknown"]);
    expect(await page.locator("#cost svg rect").count()).toBe(1);
    expect((await rows("Ledger")).join()).toMatch(/critical-file-guard11/);
  });

  it("searches and filters discoveries, and marks the outdated", async () => {
    await page.getByLabel("Search discoveries").fill("CACHED größe");
    expect(await rows("Discoveries")).toEqual([expect.stringMatching(/^Possibly outdatedThe Größe/)]);
    await page.getByRole("button", { name: "bug 1" }).click();
    await page.getByText("Nothing matches.").waitFor();
    await page.getByLabel("Search discoveries").fill("");
    expect(await rows("Discoveries")).toEqual([expect.not.stringContaining("outdated")]);
  });

  it("sorts, turns pages and picks a session by keyboard alone", async () => {
    const press = async (label) => {
      const focused = () => page.evaluate(() => document.activeElement.textContent);
      for (let tabs = 0; tabs < 40 && !(await focused()).startsWith(label); tabs++) await page.keyboard.press("Tab");
      await page.keyboard.press("Enter");
    };
    await press("Next");
    await page.getByText("9–13 of 13").waitFor();
    await page.reload();
    await press("Compactions");
    await press("</script>");
    await page.getByText("Context peaked at 100K tokens, with 1 compaction.").waitFor();
    await page.locator("#context svg").getByText("auto", { exact: true }).waitFor();
  });

  it("picks a session on the timeline", async () => {
    const dot = await page.locator("#sessions [aria-label=dot] circle").first().boundingBox();
    await page.mouse.click(dot.x + dot.width / 2, dot.y + dot.height / 2, { delay: 100 });
    await page.getByText("with 1 compaction.").waitFor();
  });

  it("follows the system's dark mode until switched, and fits a phone", async () => {
    const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    const light = await background();
    await page.emulateMedia({ colorScheme: "dark" });
    expect(await background()).not.toBe(light);
    await page.getByRole("button", { name: "Light / dark" }).click();
    expect(await background()).toBe(light);
    await page.setViewportSize({ width: 360, height: 700 });
    await page.reload();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  });

  it("explains each section of an empty project", async () => {
    const empty = useProject();
    await reportOf(empty);
    await page.setContent(empty.read("../out/report.html"));
    expect(await page.locator("section .empty").count()).toBe(8);
  });
});
