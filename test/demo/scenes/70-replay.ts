import type { Scene } from "../stage.ts";

export default {
  title: "See what a guard would have done before you rely on it",
  async play(stage) {
    const project = await stage.project({ files: { ".env": "PORT=3000\n" } });
    await project.ch(["uninstall", "--yes"]);
    stage.act("With no hooks set up, Claude prints .env and a long log.");
    await project.claude({
      steps: ["cat .env", "seq 1 5000"].map((command) => ({ tool: "Bash", input: { command } })),
    });

    const args = ["replay", "--plugins=critical-file-guard,context-cache"];
    stage.act(`You run: ch ${args.join(" ")}`);
    const { stdout } = await project.ch(args);
    stage.expect(stdout.includes("1 blocked, 0 asked, 1 trimmed"), "the replay found the block and the trim");
    stage.show("You read", stdout);
  },
} satisfies Scene;
