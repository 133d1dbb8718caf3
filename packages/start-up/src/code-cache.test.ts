import {
  existsSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { type CachedChunk, CodeCache } from "./code-cache.ts";

function newFolder() {
  const folder = mkdtempSync(join(tmpdir(), "capsule-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** They fill several pages, and the last is longer than any buffer that the cache starts with. */
const CHUNKS = [90_000, 10, 150_000, 70_000, 500_000].map((length, n): [string, CachedChunk] => [
  `chunk${n}`,
  { source: `${n}é😀`.repeat(length / 4), code: Buffer.alloc(length, n), runs: n % 3 },
]);

/** The names of the chunks that come back as they were stored, and "wrong" for each that comes back otherwise. */
function readBack(file: string) {
  const cache = new CodeCache(file);
  return CHUNKS.flatMap(([name, { source, code, runs }]) => {
    const found = cache.get(name);
    if (!found) return [];
    return found.source === source && found.code.equals(code) && found.runs === runs ? name : "wrong";
  });
}

it("keeps each chunk whole while others are added", () => {
  const file = join(newFolder(), "hook");
  for (const chunk of CHUNKS) new CodeCache(file).update(() => [chunk]);
  expect(readBack(file)).toEqual(CHUNKS.map(([name]) => name));
});

it("gives no part of a chunk from a file that was cut short", () => {
  const file = join(newFolder(), "hook");
  new CodeCache(file).update(() => CHUNKS);
  for (let size = statSync(file).size - 1; size > 0; size -= 99_991) {
    truncateSync(file, size);
    expect(readBack(file)).not.toContain("wrong");
    expect(readBack(file).length).toBeLessThan(CHUNKS.length);
  }
});

it.each(["", "{}", "null", '{"./main.cjs":[0,1,1,1]}'])("replaces a file whose index is %j", (text) => {
  const file = join(newFolder(), "hook");
  writeFileSync(file, text);
  expect(readBack(file)).toEqual([]);
  new CodeCache(file).update(() => CHUNKS);
  expect(readBack(file)).toHaveLength(CHUNKS.length);
});

it("removes the draft of a killed process, and not one that is being written", () => {
  const folder = newFolder();
  writeFileSync(join(folder, "hook.1"), "killed");
  writeFileSync(join(folder, "hook.2"), "writing");
  utimesSync(join(folder, "hook.1"), 0, 0);
  new CodeCache(join(folder, "hook")).update(() => []);
  expect(readdirSync(folder)).toEqual(["hook", "hook.2"]);
});

it.runIf(existsSync("/proc/self/fd"))(
  "closes both files when it replaces one with the other, and keeps each chunk",
  () => {
    const file = join(newFolder(), "hook");
    const chunk = { source: "1", code: Buffer.from("code"), runs: 1 };
    const openFiles = readdirSync("/proc/self/fd").length;
    for (const name of ["a", "b"]) new CodeCache(file).update(() => [[name, chunk]]);
    expect(readdirSync("/proc/self/fd")).toHaveLength(openFiles);
    expect(["a", "b"].map((name) => new CodeCache(file).get(name))).toEqual([chunk, chunk]);
  },
);
