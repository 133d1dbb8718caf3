import { readdirSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { loadLibsql } from "./libsql.ts";

afterEach(() => vi.unstubAllEnvs());

const open = (path: string) => loadLibsql().databaseOpen(path, "", "aes256cbc", "", 0, "");

// libsql starts its threads once, so this comes first.
test.runIf(process.platform === "linux")("the first database starts one thread, whatever the user's setting", () => {
  vi.stubEnv("TOKIO_WORKER_THREADS", "8");
  const before = readdirSync("/proc/self/task").length;
  open(":memory:");
  expect(readdirSync("/proc/self/task").length - before).toBe(1);
});

test.each([undefined, "8"])("a setting of %s is left as it was, also when the file does not open", (own) => {
  vi.stubEnv("TOKIO_WORKER_THREADS", own);
  open(":memory:");
  expect(process.env.TOKIO_WORKER_THREADS).toBe(own);
  expect(() => open("/no/such/folder/file.db")).toThrow();
  expect(process.env.TOKIO_WORKER_THREADS).toBe(own);
});
