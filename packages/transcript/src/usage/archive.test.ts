import { appendFileSync, existsSync, mkdirSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { expect, test, vi } from "vitest";
import { claudeReader } from "../clients/claude/reader.ts";
import { assistant, jsonl, save, scratch } from "../test-support/transcripts.ts";
import { archivedRows, archiveSession } from "./archive.ts";
import { totalUsage } from "./totals.ts";

const reply = (id, input_tokens) =>
  assistant("hi", { id, usage: { input_tokens }, model: "claude-opus-5-6" }, { cwd: "/a" });

function setUp() {
  const [claudeDir, warn] = [scratch(), vi.fn()];
  const totals = async (project) =>
    totalUsage(await archivedRows({ claudeDir, env: {}, reader: claudeReader, project, warn }));
  return {
    claudeDir,
    warn,
    totals,
    tokens: async (project) => (await totals(project)).inputTokens,
    write: (name, ...records) => save(records, join(claudeDir, "projects", name)),
    deleteAll: () => rmSync(join(claudeDir, "projects"), { recursive: true }),
  };
}

test("what one query has seen is known to all, once, after the transcripts are deleted", async () => {
  const { tokens, write, deleteAll } = setUp();
  const path = write("-a/s.jsonl", reply("one", 1));
  write("-b/t.jsonl", reply("two", 10));
  expect(await tokens()).toBe(11);
  appendFileSync(path, jsonl([reply("three", 100)]));
  expect(await tokens("/a")).toBe(101);
  deleteAll();
  expect([await tokens(), await tokens("/a")]).toEqual([111, 101]);
  write("-a/fork.jsonl", reply("one", 1), reply("four", 1000));
  expect([await tokens("/a"), await tokens()]).toEqual([1101, 1111]);
});

test("a session that was archived at its end needs no query while its transcript lasts", async () => {
  const { claudeDir, tokens, write, deleteAll } = setUp();
  const path = write("-a/s.jsonl", reply("one", 1));
  expect(await tokens()).toBe(1);
  appendFileSync(path, jsonl([reply("two", 10)]));
  write("-a/s/subagents/agent-x.jsonl", reply("three", 100));
  await archiveSession({ claudeDir, env: {} }, path);
  deleteAll();
  expect([await tokens("/a"), await tokens()]).toEqual([111, 111]);
});

test("the index of version 0.1.0 is taken over, with the costs of its deleted transcripts", async () => {
  const { claudeDir, totals, write } = setUp();
  const [live, gone] = [write("-a/live.jsonl", reply("one", 1e6)), join(claudeDir, "projects/-a/gone.jsonl")];
  const account = (path, id) => ({
    ...{ path, bytes: 1, modifiedAt: 1, createdAt: 1, offset: 1, checksum: 1, cwd: "/a" },
    charges: [[id, "claude-opus-5-6", 1e12, 1e6, 0, 0, 0, 8]],
  });
  const body = JSON.stringify([account(live, "one"), account(gone, "two")]);
  const index = join(claudeDir, "ch/usage/b9e3ca92.files");
  mkdirSync(join(index, ".."), { recursive: true });
  writeFileSync(
    index,
    `${JSON.stringify({ version: 1, prices: "0.1.13+1", stamp: claudeDir, checksum: crc32(body) })}\n${body}`,
  );
  expect(await totals("/a")).toMatchObject({ inputTokens: 2e6, costUsd: 12 });
  expect([existsSync(index), (await totals()).costUsd]).toEqual([false, 12]);
});

test("a damaged part is set aside, and what is still on disk is counted again", async () => {
  const { claudeDir, tokens, write, warn } = setUp();
  write("-a/s.jsonl", reply("one", 1));
  await tokens();
  const archive = join(claudeDir, "ch/usage/archive-v2");
  appendFileSync(join(archive, "-a.accounts"), "1");
  expect(await tokens()).toBe(1);
  expect(warn).toHaveBeenCalledExactlyOnceWith(expect.stringMatching(/damaged.*set aside/));
  expect(readdirSync(archive)).toHaveLength(2);
});

test("a ledger keeps its deleted and unchanged transcripts, whether some of its files are read or all", async () => {
  const { tokens, write, deleteAll } = setUp();
  const gone = [write("-a/gone.jsonl", reply("one", 1)), write("-b/gone.jsonl", reply("two", 10))];
  write("-a/unchanged.jsonl", reply("three", 100));
  await tokens();
  for (const path of gone) rmSync(path);
  write("-a/new.jsonl", reply("four", 1000));
  write("-b/new.jsonl", reply("five", 10_000));
  write("-b/new/subagents/agent-x.jsonl", reply("six", 100_000));
  expect(await tokens()).toBe(111_111);
  deleteAll();
  expect(await tokens()).toBe(111_111);
});
