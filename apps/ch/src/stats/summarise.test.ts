import { expect, it } from "vitest";
import { summarise } from "./summarise.ts";

const call = (plugins, event = "PostToolUse", at = 0) => ({ at, event, plugins });

it("takes percentiles of hook calls only", () => {
  const calls = Array.from({ length: 100 }, (_, n) => call([{ name: "a", ms: 100 - n }], "PreToolUse", n * 1000));
  const { plugins, since, until } = summarise([...calls, call([{ name: "a", ms: 0, fetched: 4 }], "command", 2e5)]);
  expect(plugins[0]).toMatchObject({ calls: 100, medianMs: 50, p95Ms: 95 });
  expect([since, until]).toEqual(["1970-01-01T00:00:00.000Z", "1970-01-01T00:03:20.000Z"]);
});

it("counts a retrieval against the saving, even below zero, and a recall as added", () => {
  const { plugins, total } = summarise([
    call([{ name: "cache", ms: 1, saved: 400 }]),
    call([{ name: "cache", ms: 0, fetched: 600 }], "command"),
    call([{ name: "journal", ms: 0, fetched: 80 }], "tool"),
  ]);
  expect(plugins).toMatchObject([
    { name: "cache", tokensAdded: 0, tokensTrimmed: 100, tokensRetrieved: 150, tokensSaved: -50 },
    { name: "journal", calls: 0, medianMs: null, tokensAdded: 20, tokensSaved: 0 },
  ]);
  expect(total).toMatchObject({ calls: 1, tokensAdded: 20, tokensSaved: -50 });
});

it("counts a call that two plugins block once in the total", () => {
  const { plugins, total } = summarise([call(["a", "b"].map((name) => ({ name, ms: 2, blocks: 1 })))]);
  expect(plugins.map(({ blocks }) => blocks)).toEqual([1, 1]);
  expect(total).toMatchObject({ calls: 1, blocks: 1, medianMs: 4 });
});
