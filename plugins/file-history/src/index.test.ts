import { existsSync, mkdirSync, readdirSync, statSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { block, definePlugin } from "@capsule-hooks/sdk";
import { openSnapshots } from "@capsule-hooks/snapshots";
import { layoutOf, openCheckpoints } from "@capsule-hooks/snapshots/internal";
import { postToolUse, preToolUse } from "@capsule-hooks/testing";
import { expect, test } from "vitest";
import { projectWith } from "./test-support/project.ts";

function harnessWith(files, options = {}, settings = {}) {
  const project = projectWith(files, { git: false, options, ...settings });
  const folder = (name) => layoutOf(project.store).path(name);
  return Object.assign(project, {
    part: folder,
    start: (file_path, toolUseId) => project.send({ ...preToolUse("Write", { file_path, content: "" }), toolUseId }),
    stored: (name) => (existsSync(folder(name)) ? readdirSync(folder(name)) : []),
    sizes: () => project.stored("blobs").map((key) => statSync(`${folder("blobs")}/${key}`).size),
  });
}

test("it says nothing, and stores equal content once", async () => {
  const harness = harnessWith({ a: "same", b: "same" });
  for (const name of ["a", "b", "new"]) expect(await harness.start(name, name)).toEqual({ decision: "pass" });
  await harness.stop();
  expect(harness.stored("edits")).toEqual(["a", "b", "new"]);
  await harness.stop({ hookEventName: "SessionEnd", reason: "other" });
  expect([harness.stored("edits"), harness.stored("snapshots"), harness.sizes()]).toEqual([[], ["a", "b", "new"], [4]]);
  const snapshotOf = await openSnapshots(harness.store);
  expect([String(snapshotOf("a").content), snapshotOf("new").content]).toEqual(["same", null]);
});

test("secret files, links to them, large files, folders and odd ids are not copied", async () => {
  const marks = definePlugin({ name: "marks", setup: (api) => api.markSecret(["vault/"]) });
  const files = { ".env": "KEY=1", "vault/a": "a", big: "x".repeat(2000), "dir/a": "a" };
  const harness = harnessWith(files, { maxFileMegabytes: 0.001 }, { beside: [[marks]] });
  symlinkSync(".env", harness.path("settings"));
  for (const name of [".env", "settings", "vault/a", "big", "dir", "big/below"])
    expect(await harness.start(name, "id")).toEqual({ decision: "pass" });
  await harness.start("dir/a", "../id");
  expect(harness.stored("edits")).toEqual([]);
});

test("a copy after an edit that has none from before is dropped", async () => {
  const harness = harnessWith({ big: "x".repeat(2000) }, { maxFileMegabytes: 0.001 });
  await harness.start("big", "id");
  harness.write("big", "small");
  await harness.send(postToolUse("Write", { file_path: "big", content: "small" }, {}, { toolUseId: "id" }));
  expect(harness.stored("edits")).toEqual(["id.after"]);
  await harness.stop({ hookEventName: "SessionEnd", reason: "other" });
  expect(harness.stored("edits")).toEqual([]);
});

test("the store is held to its cap, also in a turn that never ends", async () => {
  const harness = harnessWith({}, { maxMegabytes: 5 });
  for (let index = 0; index < 6; index++) {
    harness.write("a", String(index).repeat(3_000_000));
    await harness.start("a", `id${index}`);
  }
  expect([harness.stored("edits"), harness.sizes()]).toEqual([[], [3_000_000]]);
});

test("in a small store, copies do not wait until they pass its cap", async () => {
  const harness = harnessWith({}, { maxMegabytes: 1 });
  for (let index = 0; index < 6; index++) {
    harness.write("a", String(index).repeat(400_000));
    await harness.start("a", `id${index}`);
  }
  expect([harness.stored("edits"), harness.sizes()]).toEqual([[], [400_000, 400_000]]);
});

test("a stop files the copies once there are many, or none has come for an hour", async () => {
  const harness = harnessWith({ a: "old" });
  await harness.edit("a", "new");
  await harness.stop();
  expect(harness.stored("edits")).toHaveLength(2);
  const earlier = new Date(Date.now() - 2 * 60 * 60 * 1000);
  utimesSync(harness.part("edits"), earlier, earlier);
  await harness.stop();
  expect([harness.stored("edits"), harness.stored("operations")]).toEqual([[], ["call_1"]]);
  for (let index = 0; index < 21; index++) await harness.edit("a", String(index));
  await harness.stop();
  expect([harness.stored("edits"), harness.stored("operations").length]).toEqual([[], 22]);
});

test("past the cap the oldest operations go whole, and the newest can still be undone", async () => {
  const harness = harnessWith({ keep: "the user's" }, { maxMegabytes: 1 });
  for (let index = 0; index < 12; index++) await harness.run(`head -c 200000 /dev/urandom > data`);
  const { operations, bytes } = await openCheckpoints(harness.store);
  expect(harness.sizes().reduce((sum, size) => sum + size)).toBeLessThanOrEqual(1024 * 1024);
  expect(operations().at(-1).callId).toBe("call_12");
  for (const { files } of operations()) expect(bytes(files[0].before.key)).toHaveLength(200_000);
  await harness.undo((await harness.run("rm keep")).operation);
  expect(harness.read("keep")).toBe("the user's");
});

test("a sweep spares the copy of an ignored file that a running command is about to remove", async () => {
  const harness = projectWith({ ".gitignore": "*.db\n" }, { options: { maxMegabytes: 1 } });
  const rows = "row\n".repeat(50_000);
  harness.write("dev.db", rows);
  const { end } = await harness.begin("rm dev.db");
  for (let index = 0; index < 8; index++)
    await harness.run(`head -c 200000 /dev/urandom > data`, { sessionId: "other" });
  harness.sh("rm dev.db");
  const { operation } = await end();
  expect(harness.uncovered(operation)).toEqual([]);
  await harness.undo(operation);
  expect(harness.read("dev.db")).toBe(rows);
});

test("an edit of days ago is filed, and not swept away, when a command finds the store full", async () => {
  const harness = harnessWith({ a: "old" });
  const id = await harness.edit("a", "new");
  const longAgo = new Date(Date.now() - 3 * 24 * 60 * 60 * 1000);
  for (const name of harness.stored("edits")) utimesSync(join(harness.part("edits"), name), longAgo, longAgo);
  layoutOf(harness.store).write("notes", "size", { bytes: 1e12, sweptAt: Date.now() });
  await harness.run("sh -c ./absent", { mayFail: true });
  expect(harness.changes(await harness.operation(id))).toEqual(["a"]);
});

test("history expires, also that of a project which is gone", async () => {
  const harness = harnessWith({ a: "old" }, { maxDays: 1 });
  const { id } = await harness.run("echo new > a");
  const longAgo = new Date(Date.now() - 3 * 24 * 60 * 60 * 1000);
  utimesSync(join(harness.part("operations"), id), longAgo, longAgo);
  const other = join(harness.home, ".claude/ch/backups/other/checkpoints/notes");
  mkdirSync(other, { recursive: true });
  writeFileSync(join(other, "size"), JSON.stringify({ version: 2, bytes: 1, sweptAt: 0, expiresAt: 1000 }));
  utimesSync(other, longAgo, longAgo);
  await harness.stop();
  expect([await harness.operations(), existsSync(other)]).toEqual([[], false]);
});

test("an edit and a command go ahead, with a warning, when the store cannot be written", async () => {
  const warned = { decision: "pass", notice: expect.stringContaining("could not be kept") };
  const [editing, running] = [harnessWith({ a: "a" }), harnessWith({ a: "a" })];
  for (const harness of [editing, running]) harness.write(join(harness.home, ".claude/ch/backups"), "in the way");
  expect(await editing.start("a", "id")).toEqual(warned);
  expect((await running.run("rm a")).before).toEqual(warned);
});

test("what a formatter makes of a file is part of the edit or command, even if it then objects", async () => {
  const formatter = definePlugin({
    name: "formatter",
    setup(api) {
      api.after("write", ({ path, content }) => {
        writeFileSync(path, content.toUpperCase());
        return block("It does not lint.");
      });
    },
  });
  const harness = harnessWith({ a: "one", b: "two" }, {}, { beside: [[formatter]] });
  const ids = [await harness.edit("a", "three"), (await harness.run("printf four | dd of=$(echo c | tr c b)")).id];
  const { operation, bytes } = await openCheckpoints(harness.store);
  const sides = ids
    .flatMap((id) => operation(id).files)
    .map(({ before, after }) => `${bytes(before.key)} ${bytes(after.key)}`);
  expect(sides).toEqual(["one THREE", "two FOUR"]);
});

test("other plugins are given what a script wrote, and not what a switch of branch brought", async () => {
  const seen = [];
  const listener = definePlugin({
    name: "listener",
    setup: (api) =>
      api.after(
        "write",
        ({ path, previousContent, content }) => void seen.push([path.split("/").pop(), previousContent, content]),
      ),
  });
  const project = projectWith(
    { a: "a\n", gone: "g\n", "s.sh": "echo b > a; mkdir d; echo n > d/new; rm gone" },
    { beside: [[listener]] },
  );
  await project.run("sh s.sh");
  project.sh("git switch -c other && git add -A && git commit -m other");
  await project.run("git switch main");
  expect(seen).toEqual([
    ["a", "a\n", "b\n"],
    ["new", undefined, "n\n"],
    ["gone", "g\n", undefined],
  ]);
});
