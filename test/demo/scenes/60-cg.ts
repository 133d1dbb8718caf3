import type { Scene } from "../stage.ts";

const ORIGINAL = "export const retries = 3;\r\nexport const timeoutMs = 5000;\r\n";

export default {
  title: "See what Claude did, and take it back",
  async play(stage) {
    const project = await stage.project({ files: { "settings.js": ORIGINAL }, plugins: { "file-history": {} } });
    const file_path = project.path("settings.js");
    stage.act("You ask Claude to fix a flaky test. It raises a timeout and leaves a note.");
    await project.claude({
      prompt: "Fix the flaky test",
      steps: [
        { tool: "Read", input: { file_path } },
        { tool: "Edit", input: { file_path, old_string: "5000", new_string: "600000" } },
        { tool: "Write", input: { file_path: project.path("NOTES.md"), content: "Raised the timeout.\n" } },
      ],
    });
    for (const command of ["status", "blame settings.js", "undo 2 --yes"])
      stage.show(`cg ${command}`, (await project.cg(command.split(" "))).stdout);
    stage.expect(project.read("settings.js") === ORIGINAL, "the file is back, with its CRLF line ends");
    stage.expect(!project.exists("NOTES.md"), "the file that Claude created is gone");
  },
} satisfies Scene;
