import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterEach, beforeEach, expect, onTestFinished, test, vi } from "vitest";
import {
  entriesIn,
  isRacy,
  isRunning,
  modifiedAt,
  namesIn,
  readJson,
  readSmallFile,
  Sightings,
  stampOf,
  statsOf,
  writeWhole,
} from "./internal.ts";

let folder: string;
let file: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "capsule-files-"));
  file = join(folder, "file");
  writeFileSync(file, '\uFEFF{"a":1}');
});
afterEach(() => rmSync(folder, { recursive: true }));

test.each(["missing", "file/below", "nul\0", "x".repeat(300)])("a path that leads nowhere is missing: %#", (name) => {
  const looks = [statsOf, readSmallFile, readJson, namesIn, entriesIn, stampOf, modifiedAt];
  expect(looks.map((look) => look(join(folder, name)))).toEqual([undefined, undefined, undefined, [], [], "", 0]);
});

test("reads past a byte order mark, and only a plain file within the limit", () => {
  expect(readJson(file)).toEqual({ a: 1 });
  expect([readSmallFile(file, 9), readSmallFile(folder)]).toEqual([undefined, undefined]);
});

test("a stamp has the form that is stored with notes", () => {
  const { size, ctimeMs, ino } = statSync(file);
  expect(stampOf(file)).toBe(`${size}:${ctimeMs}`);
  expect(stampOf(statSync(file), ["ino", "size"])).toBe(`${ino}:${size}`);
});

test("a write can keep a mode that the umask would narrow", () => {
  writeWhole(file, "new", { mode: 0o666 });
  expect(statSync(file).mode & 0o777).toBe(0o666);
});

test("a whole write is private, and a failed one leaves no draft", () => {
  writeWhole(file, "new");
  expect([readFileSync(file, "utf8"), statSync(file).mode & 0o777]).toEqual(["new", 0o600]);
  mkdirSync(join(folder, "taken"));
  expect(() => writeWhole(join(folder, "taken"), "new")).toThrow();
  expect(namesIn(folder).sort()).toEqual(["file", "taken"]);
});

test("only a live process is running, and no id that stands for a group", () => {
  const ended = spawnSync(process.execPath, ["--version"]).pid;
  expect([process.pid, ended, 0, -1, Number.NaN].map(isRunning)).toEqual([true, false, false, false, false]);
});

test("sightings end when a file is made, changed or removed", async () => {
  const changes = [() => writeFileSync(file, "a"), () => writeFileSync(file, "ab"), () => rmSync(file)];
  rmSync(file, { force: true });
  for (const change of changes) {
    await expect.poll(() => isRacy(statsOf(file)?.ctimeMs ?? 0), { timeout: 3000 }).toBe(false);
    const sightings = new Sightings();
    sightings.add(file);
    expect(sightings.areCurrent()).toBe(true);
    change();
    expect(sightings.areCurrent()).toBe(false);
  }
});

test("a sighting in the same tick as a write proves nothing", () => {
  writeFileSync(file, "a");
  vi.setSystemTime(statSync(file).ctimeMs);
  onTestFinished(() => vi.useRealTimers());
  const sightings = new Sightings();
  sightings.add(file);
  expect(sightings.areCurrent()).toBe(false);
});
