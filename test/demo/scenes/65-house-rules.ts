import type { Step } from "@capsule-hooks/testing";
import type { Scene } from "../stage.ts";

const patterns = {
  TYPED: "Document each export's types.",
  NO_RAW_SQL: { rule: "Query through db/queries.js.", buildsOn: "TYPED", check: { forbidImports: "pg" } },
};

export default {
  title: "Your project's way of working",
  async play(stage) {
    const project = await stage.project({
      files: { "api/CLAUDE.md": "Follow @NO_RAW_SQL.\n" },
      plugins: {
        "directory-patterns": { patterns },
        "workflow-enforcer": { searchBeforeCreate: false, testBeforeStop: false },
        command: { onEdit: [{ files: "*.cjs", run: "node --check" }] },
      },
    });
    const write = (content: string): Step => ({
      tool: "Write",
      input: { file_path: project.path("api/users.cjs"), content },
    });
    const { toolResults, modelSaw } = await project.claude({
      steps: [
        write('const pg = require("pg");\n'),
        write('const queries = require("../db/queries.js";\n'),
        { tool: "Bash", input: { command: "git add -A && git commit -m 'Add users'" } },
      ],
    });
    const [forbidden, , commit] = toolResults;
    const findings = /"node --check" found.*?SyntaxError.*?$/ms.exec(modelSaw)?.[0];
    stage.expect(forbidden?.isError && findings && commit?.isError, "each rule spoke up");

    stage.act("api/CLAUDE.md names a pattern. Claude imports the database driver there.");
    stage.show("Stopped", forbidden?.text ?? "");
    stage.act("It tries again, with a typo. Your linter runs on the file.");
    stage.show("Claude reads", findings ?? "");
    stage.act("It commits without running the tests.");
    stage.show("Stopped", commit?.text ?? "");
  },
} satisfies Scene;
