import { useProject } from "@capsule-hooks/testing/vitest";
import { expect, test } from "vitest";

const bash = (command: string) => ({ tool: "Bash", input: { command } });

test("in the real client, a commit waits for passing tests, and a stop is refused only once", async () => {
  const project = useProject({
    git: true,
    plugins: { "workflow-enforcer": {} },
    files: { "test.sh": "test -e fixed.js" },
  });
  await project.init();
  const write = (name: string) => ({ tool: "Write", input: { file_path: project.path(name), content: "" } });
  const [commit, tests] = [bash("git add -A && git commit -m work"), bash("sh test.sh")];
  const run = await project.claude({
    steps: [
      write("a.js"),
      commit,
      tests,
      commit,
      { tool: "Grep", input: { pattern: "x" } },
      write("fixed.js"),
      tests,
      commit,
      write("b.js"),
    ],
  });

  expect(run.modelSaw.match(/Before you create \S+/g)).toEqual(["Before you create a.js,"]);
  expect(run.toolResults[1]?.text).toContain("run the tests. You have not done so since you created a.js");
  expect(run.toolResults[3]?.text).toContain("has to pass");
  expect(project.git("log", "--format=%s")).toBe("work\nStart");
  // The nine steps, the try to stop, and the one answer to being sent back.
  expect(run.requests).toHaveLength(11);
  expect(run.modelSaw).toContain("Before you stop, run the tests");
  expect(run.notices).toEqual([expect.stringContaining("Claude was to run the tests before it stopped")]);
});
