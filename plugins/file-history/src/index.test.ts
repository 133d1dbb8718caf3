import { existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { createHarness, preToolUse } from "@capsule-hooks/testing";
import { expect, onTestFinished, test } from "vitest";
import plugin from "./index.ts";

function harnessWith(files, options = {}) {
  const harness = createHarness(plugin, { files, options });
  onTestFinished(() => harness.dispose());
  const folder = (name) => harness.path(`.claude/ch/file-history/${name}`);
  return Object.assign(harness, {
    edit: (file_path, toolUseId) => harness.send({ ...preToolUse("Write", { file_path, content: "" }), toolUseId }),
    stop: () => harness.send({ hookEventName: "Stop" }),
    stored: (name) => (existsSync(folder(name)) ? readdirSync(folder(name)) : []),
    sizes: () => harness.stored("blobs").map((key) => statSync(`${folder("blobs")}/${key}`).size),
  });
}

test("it says nothing, and stores equal content once", async () => {
  const harness = harnessWith({ a: "same", b: "same" });
  for (const name of ["a", "b", "new"]) expect(await harness.edit(name, name)).toEqual({ decision: "pass" });
  await harness.stop();
  expect([harness.stored("incoming"), harness.stored("calls"), harness.sizes()]).toEqual([[], ["a", "b", "new"], [4]]);
});

test("secret files, links to them, large files, folders and odd ids are not copied", async () => {
  const harness = harnessWith({ ".env": "KEY=1", big: "x".repeat(2000), "dir/a": "a" }, { maxFileMegabytes: 0.001 });
  symlinkSync(".env", harness.path("settings"));
  for (const name of [".env", "settings", "big", "dir", "big/below"])
    expect(await harness.edit(name, "id")).toEqual({ decision: "pass" });
  await harness.edit("dir/a", "../id");
  expect(harness.stored("")).toEqual([]);
});

test("the store is held to its cap, also in a turn that never ends", async () => {
  const harness = harnessWith({}, { maxMegabytes: 5 });
  for (let index = 0; index < 6; index++) {
    harness.write("a", String(index).repeat(3_000_000));
    await harness.edit("a", `id${index}`);
  }
  expect([harness.stored("incoming"), harness.sizes()]).toEqual([[], [3_000_000]]);
});

test("an edit goes ahead, with a warning, when the store cannot be written", async () => {
  const harness = harnessWith({ a: "a", ".claude/ch/file-history/incoming": "in the way" });
  expect(await harness.edit("a", "id")).toEqual({
    decision: "pass",
    notice: expect.stringContaining("could not be kept"),
  });
});
