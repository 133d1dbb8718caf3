import type { Scene } from "../stage.ts";

const BUILD = `for (let n = 1; n <= 3000; n++)
  console.log(n === 1840 ? "Error: checkout.css was skipped, its font is missing" : \`compiled module \${n} of the storefront\`);
`;

export default {
  title: "A long log stays out of the context, and its one error does not",
  async play(stage) {
    const project = await stage.project({
      files: { "build.js": BUILD },
      plugins: { "context-cache": { keepLastLines: 0 } },
    });
    const { toolResults, sessionId } = await project.claude({
      steps: [
        { tool: "Bash", input: { command: "node build.js" } },
        ({ messages }) => ({
          tool: "Bash",
          input: { command: `${/ch ccm get \w+/.exec(JSON.stringify(messages))?.[0]} --lines 1839-1841` },
        }),
      ],
    });
    const [digest = "", lines = ""] = toolResults.map(({ text }) => text);
    stage.expect(digest.includes("1840: Error") && lines.includes("module 1839"), "the log was trimmed and retrieved");
    stage.act("Claude runs a build that prints 3,000 lines.");
    stage.show(
      `Claude gets ${digest.length} characters (shortened here)`,
      digest.replace(/^(compiled.*\n)(?:compiled.*\n)+/gm, "$1…\n"),
    );
    stage.act("Claude asks for the lines around the error.");
    stage.show("Claude gets", lines);

    const purge = await project.ch(["ccm", "purge", sessionId]);
    stage.expect(purge.exitCode === 0, "the session was purged");
    stage.act("Later, you run ch ccm purge.");
    stage.show("You see", purge.stdout);
  },
} satisfies Scene;
