import type { Scene } from "../stage.ts";

const TOKEN = "swordfish-4711-blue";

export default {
  title: "Secrets stay secret",
  async play(stage) {
    const project = await stage.project({
      plugins: { "critical-file-guard": {} },
      files: {
        ".env": `API_TOKEN=${TOKEN}\n`,
        "pnpm-lock.yaml": "lockfileVersion: '9.0'\n",
        "src/app.ts": "export const token = process.env.API_TOKEN;\n",
        "tidy.sh": "echo '# tidied' >> pnpm-lock.yaml\n",
      },
    });
    const commands = ["cd src && cat ../.en*", "grep -rn API_TOKEN .", "sh tidy.sh"];
    const { toolResults, notices, modelSaw } = await project.claude({
      steps: [
        { tool: "Read", input: { file_path: project.path(".env") } },
        ...commands.map((command) => ({ tool: "Bash", input: { command } })),
      ],
    });
    const [read, cat, search] = toolResults;
    stage.expect(read?.isError && cat?.isError, "both reads are refused");
    stage.expect(!modelSaw.includes(TOKEN), "the token never reaches the model");
    stage.expect(notices.length > 0, "the changed lockfile is noticed");

    stage.act("Claude tries to read .env.");
    stage.show("Blocked", read?.text ?? "");
    stage.act(`It tries the shell: ${commands[0]}`);
    stage.show("Blocked", cat?.text ?? "");
    stage.act(`It searches the project: ${commands[1]}`);
    stage.show("Claude reads", search?.text ?? "");
    stage.act(`It runs a script that edits the lockfile: ${commands[2]}`);
    stage.show("You and Claude are told", notices.join("\n"));
  },
} satisfies Scene;
