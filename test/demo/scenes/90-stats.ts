import type { Scene } from "../stage.ts";

export default {
  title: "What Capsule did for you, in figures",
  async play(stage) {
    const project = await stage.project({
      files: { ".env": "TOKEN=1\n" },
      plugins: { capsule: {}, "context-cache": {}, "critical-file-guard": {} },
    });
    const { sessionId, result } = await project.claude({
      steps: ["cat .env", "seq 1 5000", 'ch log task in_progress "Fix the checkout"'].map((command) => ({
        tool: "Bash",
        input: { command },
      })),
    });
    const { total } = JSON.parse((await project.ch(["stats", "--json"])).stdout);
    stage.expect(total.blocks === 1 && total.tokensSaved > 0, "the ledger has a block and a saving");
    stage.act("After a session with one block and one long log, you run ch stats.");
    stage.show("You see", (await project.ch(["stats"])).stdout);

    const input = JSON.stringify({ session_id: sessionId, cost: { total_cost_usd: result.total_cost_usd } });
    const line = await project.ch(["statusline"], { input, env: { NO_COLOR: "1" } });
    stage.expect(line.stdout.includes("Fix the checkout"), "the status line has the task");
    stage.act("ch statusline is given that session's id and cost.");
    stage.show("It prints", line.stdout);

    const report = await project.ch(["report", "--out", "report.html"]);
    stage.expect(project.read("report.html").includes(sessionId), "the report has the session");
    stage.act("You run ch report --out report.html.");
    stage.show("You see", report.stdout);
  },
} satisfies Scene;
