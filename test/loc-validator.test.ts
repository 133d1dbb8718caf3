import { useProject } from "@capsule-hooks/testing/vitest";
import { expect, test } from "vitest";

test("the real client is refused a long file, and advised on a longish one", async () => {
  const project = useProject({ plugins: { "loc-validator": { max: 80 } } });
  await project.init();
  const write = (name: string, lines: number) => ({
    tool: "Write",
    input: { file_path: project.path(name), content: "step();\n".repeat(lines) },
  });
  const run = await project.claude({ steps: [write("long.ts", 81), write("longish.ts", 80)] });

  expect(run.toolResults[0]).toEqual({
    isError: true,
    text: expect.stringContaining("long.ts would have 81 lines of code"),
  });
  expect(run.modelSaw).toContain("longish.ts has 80 lines of code");
  expect([project.exists("long.ts"), project.exists("longish.ts")]).toEqual([false, true]);
});
