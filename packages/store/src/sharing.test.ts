import { mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { locationsOf } from "./index.ts";
import { openPluginStores } from "./internal.ts";

function scratch() {
  const root = mkdtempSync(join(tmpdir(), "store é "));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const warnings = [];
  const options = { locations: locationsOf(root, join(root, "home")), warn: (text) => warnings.push(text) };
  const of = (plugin) => openPluginStores(plugin, options);
  const shared = (plugin, ...migrations) => of(plugin).store.database({ name: "state", migrations });
  return { root, folder: join(root, ".claude/ch"), warnings, of, shared };
}

const table = (name, columns = "n") => `CREATE TABLE ${name} (${columns})`;

describe("a private store", () => {
  test.each(["worktree", "repository", "user"])("is the plugin's own in the scope %s", async (scope) => {
    const { of } = scratch();
    const stores = [of("a").privateStore, of("A").privateStore, of("x/../a").privateStore, of("a").store];
    for (const [index, store] of stores.entries()) {
      const database = await store.database({ name: "state", scope, migrations: [table("t")] });
      database.run("INSERT INTO t VALUES (?)", index);
      expect(database.all("SELECT n FROM t")).toEqual([{ n: index }]);
      const blobs = await store.blobs("blobs", scope);
      blobs.put(String(index));
      expect(blobs.list()).toHaveLength(1);
      expect(store.directory("files", scope)).toBe(store.path("files", scope));
    }
    expect(new Set(stores.map((store) => store.path("files", scope).toLowerCase())).size).toBe(stores.length);
  });

  test.each(["", ".", "x", "./x", "x/", "x//y", "../x"])("gives the path of %j as `join` would", (name) => {
    const { folder, of } = scratch();
    expect(of("a").privateStore.path(name)).toBe(join(folder, "plugin-data/a", name));
    expect(of("a").store.path(name)).toBe(join(folder, name));
  });

  test("creates nothing until it is used, and then a private folder that git ignores", async () => {
    const { root, folder, of } = scratch();
    of("a").privateStore.path("x");
    expect(readdirSync(root)).toEqual([]);
    await of("a").privateStore.database({ name: "state", migrations: [table("t")] });
    expect([statSync(folder).mode & 0o777, readFileSync(join(folder, ".gitignore"), "utf8")]).toEqual([0o700, "*\n"]);
  });

  test("names an edited migration as the cause", async () => {
    const { privateStore } = scratch().of("a");
    await privateStore.database({ name: "state", migrations: [table("t")] });
    await expect(privateStore.database({ name: "state", migrations: [table("t", "n, more")] })).rejects.toThrow(
      /lacks the column t\.more.*append the change/,
    );
  });
});

describe.each([
  ["this version", false],
  ["0.1.0, which left no mark", true],
])("a shared name, in a file made by %s", (_, isUnmarked) => {
  async function madeBy(...migrations) {
    const place = scratch();
    const database = await place.shared("a", ...migrations);
    database.run("INSERT INTO a VALUES (1)");
    if (isUnmarked) database.run("PRAGMA application_id = 0");
    return place;
  }

  test.each([
    ["the same migration", [table("a")]],
    ["another wording", ["create table if not exists A (N);"]],
    ["a further migration", [table("a"), table("b")]],
    ["a script that builds on the other's", ["CREATE INDEX IF NOT EXISTS i ON a (n)"]],
  ])("is shared with %s", async (_, migrations) => {
    const { shared, warnings } = await madeBy(table("a"));
    expect((await shared("b", ...migrations)).all("SELECT n FROM a")).toEqual([{ n: 1 }]);
    expect(warnings).toEqual([]);
  });

  test.each([
    ["as many", [table("b")]],
    ["more", [table("b"), table("c")]],
  ])("gives a plugin with %s unrelated migrations a database of its own", async (_, migrations) => {
    const { shared, warnings } = await madeBy(table("a"));
    (await shared("b", ...migrations)).run("INSERT INTO b VALUES (2)");
    expect((await shared("b", ...migrations)).all("SELECT n FROM b")).toEqual([{ n: 2 }]);
    expect((await shared("a", table("a"))).all("SELECT n FROM a")).toEqual([{ n: 1 }]);
    expect(warnings).toEqual([]);
  });

  test("says once where the data is, when migrations that began alike have parted", async () => {
    const { shared, warnings } = await madeBy(table("a"), table("x"));
    for (const _ of [1, 2]) (await shared("b", table("a"), table("b"))).run("INSERT INTO b VALUES (2)");
    expect(warnings).toEqual([expect.stringMatching(/state\.db .*lacks the table b.*privateStore.*state@b\.db/)]);
  });

  test("is not taken for another's by an older version of its own plugin", async () => {
    const { shared } = await madeBy(table("old"), "ALTER TABLE old RENAME TO a");
    await expect(shared("a", table("old"))).rejects.toThrow(/newer version.*privateStore/);
  });
});

test("a plugin with fewer unrelated migrations gets its own database, and keeps it when the other is gone", async () => {
  const { folder, shared } = scratch();
  await shared("a", table("a"), table("x"));
  (await shared("b", table("b"))).run("INSERT INTO b VALUES (2)");
  for (const name of readdirSync(folder).filter((name) => name.startsWith("state.db"))) rmSync(join(folder, name));
  expect((await shared("b", table("b"))).all("SELECT n FROM b")).toEqual([{ n: 2 }]);
});
