import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { buildLog } from "../test-support/logs.ts";
import { briefDigest, digest } from "./digest.ts";
import { findErrors } from "./errors.ts";

const LIMIT = 4500;

describe("a line from the middle", () => {
  test.each([
    "src/cart.ts(12,5): error TS2322: Type 'string' is not assignable to type 'number'.",
    " FAIL  src/cart.test.ts > adds tax",
    "   × adds tax 4ms",
    "  ● cart › adds tax",
    "AssertionError: expected 3 to be 4",
    "TypeError: x is not a function",
    "npm ERR! code ERESOLVE",
    "npm error code E404",
    " ELIFECYCLE  Command terminated",
    "error[E0308]: mismatched types",
    "thread 'main' panicked at src/main.rs:2:5:",
    "--- FAIL: TestTotal (0.00s)",
    "./main.go:9:2: undefined: total",
    "Traceback (most recent call last):",
    "E       assert 3 == 4",
    "FAILED tests/test_cart.py::test_tax - assert 3 == 4",
    "java.lang.NullPointerException",
    "make: *** [Makefile:4: all] Error 2",
    "main.c:(.text+0x5): undefined reference to `total'",
    "Segmentation fault (core dumped)",
    "bash: jq: command not found",
    "mkdir: /srv: Permission denied",
    "CONFLICT (content): Merge conflict in cart.ts",
    "not ok 14 - adds tax",
    "Tests: 10 failed, 0 errors",
    '{"level":"error","msg":"queue is full"}',
    '10.0.0.1 "GET /cart HTTP/1.1" 503 12',
    "connect ECONNREFUSED 127.0.0.1:5432",
    "DB_ERROR_17 while saving",
    "warning: unused variable `total`",
  ])("is kept: %s", (line) => {
    expect(digest(buildLog(2000, { 1000: line }), LIMIT)).toContain(`\n1000: ${line.trim()}\n`);
  });

  test.each([
    " ✓ reports an error when the cart is empty",
    "test cart::fails_fast ... ok",
    "12 passed, 0 failed",
    '"error": null',
  ])("is no error: %s", (line) => expect(findErrors([line])).toEqual([]));
});

test("shows the start and the end, and counts what lies between", () => {
  const result = digest(buildLog(2000), LIMIT);
  const [, from, to, count] = /Left out: lines (\d+)-(\d+) \(([\d,]+) lines/.exec(result) ?? [];
  expect(result).toMatch(/^compiled module 1 of/);
  expect(result).toContain(`module ${Number(from) - 1} of the storefront\n[Left out`);
  expect(result).toContain(`[The end:]\ncompiled module ${Number(to) + 1} of`);
  expect(result).toMatch(/module 2000 of the storefront$/);
  expect(Number(count?.replace(",", ""))).toBe(Number(to) - Number(from) + 1);
});

test("lists a repeated error once, without colour, and with where it happened", () => {
  const error = "\u001b[31mError: no route\u001b[0m\r";
  const result = digest(buildLog(2000, { 500: error, 501: "    at route (app.js:4:2)", 900: error }), LIMIT);
  expect(result).toContain("500: Error: no route (2 times)\n  at route (app.js:4:2)\n");
});

test("keeps every error that fits, also those that differ only in a number", () => {
  const errors = Object.fromEntries(
    Array.from({ length: 90 }, (_, n) => [100 + n * 20, `ERROR: shard ${n} is unreadable`]),
  );
  const result = digest(buildLog(2000, errors), LIMIT);
  expect(Object.values(errors).filter((line) => !result.includes(line))).toEqual([]);
});

test("does not let a flood crowd out a rare error, and counts those left out", () => {
  const flood = Array.from({ length: 3000 }, (_, n) => `src/f${n}.ts(1,1): error TS2304: Cannot find name 'v${n}'.`);
  flood[2000] = "FATAL: the heap is exhausted";
  const result = digest(flood.join("\n"), LIMIT);
  const unlisted = Number(/\[([\d,]+) more distinct/.exec(result)?.[1]?.replace(",", ""));
  expect(result).toContain("2001: FATAL: the heap is exhausted");
  expect(unlisted + result.split("\n").filter((line) => /TS2304|FATAL/.test(line)).length).toBe(3000);
});

test("puts failures before names that only hold the word", () => {
  const names = Array.from({ length: 2000 }, (_, n) => `built src/errors/${"abcdefghij"[n % 10]?.repeat(n % 23)}.ts`);
  names[1500] = "Build failed";
  expect(digest(names.join("\n"), LIMIT)).toContain("1501: Build failed");
});

test("finds each error inside one long line", () => {
  const filler = '{"id":1,"ok":true},'.repeat(2000);
  const result = digest(`[${filler}{"error":"quota"},${filler}{"error":"locked"},${filler}"end"]`, LIMIT);
  for (const part of ['[{"id":1', '"error":"quota"', '"error":"locked"', '"end"]']) expect(result).toContain(part);
});

test("keeps within its limit, and splits no character", () => {
  const piece = fc.constantFrom("\n", "\r\n", "error: ", "warning ", "😀", "é", " at x", "\u001b[1m", "7");
  const run = fc
    .tuple(fc.array(piece, { maxLength: 6 }), fc.nat(900))
    .map(([pieces, times]) => pieces.join("").repeat(times));
  fc.assert(
    fc.property(fc.array(run, { maxLength: 12 }), (runs) => {
      const [long, brief] = [digest(runs.join(""), LIMIT), briefDigest(runs.join(""), 150)];
      expect(long.length).toBeLessThanOrEqual(LIMIT);
      expect(brief.length).toBeLessThanOrEqual(150);
      expect(long + brief).not.toMatch(/\p{Surrogate}/u);
    }),
    { seed: 5, numRuns: 150 },
  );
});
