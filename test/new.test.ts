import { useProject } from "@capsule-hooks/testing/vitest";
import { expect, it } from "vitest";

it.each(["My Plugin", "../escape", 'a"b', "@scope", "a/b", "9lives"])("ch new refuses the name %s", async (name) => {
  const result = await useProject().ch(["new", name]);
  expect(result).toMatchObject({ exitCode: 1, stderr: expect.stringContaining("cannot name a plugin") });
});

it("ch new refuses a built-in's name", async () => {
  expect((await useProject().ch(["new", "capsule-plugin-slack"])).stderr).toContain("slack is a built-in plugin");
});

it("ch new leaves a folder that has files as it is", async () => {
  const project = useProject({ files: { "mine/package.json": "theirs" } });
  expect(await project.ch(["new", "mine"])).toMatchObject({
    exitCode: 1,
    stderr: expect.stringContaining("not empty"),
  });
  expect(project.read("mine/package.json")).toBe("theirs");
});

it("ch new writes a plugin that runs by its path, with nothing installed", async () => {
  const project = useProject();
  await project.ch(["new", "capsule-plugin-mine"]);
  const result = await project.hook(
    { hookEventName: "PreToolUse", toolName: "Bash", toolInput: { command: "git push -f" } },
    { plugins: ["./capsule-plugin-mine/src/index.ts"] },
  );
  expect(result).toMatchObject({ exitCode: 2, stderr: expect.stringContaining("[mine] Force-pushing") });
});
