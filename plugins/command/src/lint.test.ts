import { chmodSync } from "node:fs";
import { postToolUse } from "@capsule-hooks/testing";
import { useHarness } from "@capsule-hooks/testing/vitest";
import { expect, test } from "vitest";
import plugin from "./index.ts";

const wrote = (file_path: string) => postToolUse("Write", { file_path, content: "" }, {});
const script = (text: string) => ["sh", "-c", text, "sh"];
const withLinters = (...onEdit: object[]) => useHarness(plugin, { options: { onEdit }, files: { "src/a.ts": "ugly" } });

test("formats, then lints the result, and hands Claude the findings", async () => {
  const harness = withLinters(
    { run: script('echo tidy > "$1"') },
    { run: script('echo "unused: $(cat "$1")"; exit 1') },
  );
  const { decision, context } = await harness.send(wrote("src/a.ts"));
  expect(decision).toBe("pass");
  expect(context).toMatch(/found problems in src\/a.ts.*\nunused: tidy\n\nsrc\/a.ts was reformatted/);
});

test("says nothing of a clean file, unless warnings are wanted", async () => {
  expect(await withLinters({ run: "echo fine" }).send(wrote("src/a.ts"))).toEqual({ decision: "pass" });
  expect((await withLinters({ run: "echo hmm", warnings: true }).send(wrote("src/a.ts"))).context).toContain("\nhmm");
});

test("passes over other files, and those outside the project", async () => {
  expect(await withLinters({ run: "false", files: "*.py" }).send(wrote("src/a.ts"))).toEqual({ decision: "pass" });
  const harness = withLinters({ run: "false" });
  harness.write("../outside.ts", "");
  expect(await harness.send(wrote("../outside.ts"))).toEqual({ decision: "pass" });
});

test.each(["$(touch ran).ts", "a b; touch ran", "--fix", "$&'ü\".ts"])(
  "the name %s stays one argument",
  async (name) => {
    const harness = withLinters({ run: [...script('printf "%s|" "$@" > args'), "--in={file}", "-q"] });
    harness.write(name, "");
    await harness.send(wrote(name));
    expect(harness.read("args")).toBe(`--in=${harness.path(name)}|-q|`);
    expect(harness.exists("ran")).toBe(false);
  },
);

test("finds the project's own linter, and can block with a bounded excerpt", async () => {
  const harness = withLinters({ run: "own-lint", block: true });
  harness.write("node_modules/.bin/own-lint", "#!/bin/sh\nprintf '\\033[31mbad\\033[0m\\n'; seq 100000; exit 1");
  chmodSync(harness.path("node_modules/.bin/own-lint"), 0o755);
  const { decision, reason } = await harness.send(wrote("src/a.ts"));
  expect(decision).toBe("block");
  expect(reason).toMatch(/\nbad\n1\n.{3000,4000}There is more/s);
});

test("a missing linter is the user's to mend, and is reported once", async () => {
  const harness = withLinters({ run: "absent-linter", block: true });
  expect(await harness.send(wrote("src/a.ts"))).toEqual({
    decision: "pass",
    notice: expect.stringContaining("was not found"),
  });
  expect(await harness.send(wrote("src/a.ts"))).toEqual({ decision: "pass" });
});
