import { rmSync } from "node:fs";
import { type Harness, postToolUse, preToolUse } from "@capsule-hooks/testing";
import { useHarness } from "@capsule-hooks/testing/vitest";
import { expect, test } from "vitest";
import plugin from "./index.ts";
import { PROJECT, TOKEN } from "./test-support/project.ts";

const FILES = { ...PROJECT, git: false };

async function around(harness: Harness, command: string, effect: () => void, toolUseId = "call") {
  await harness.send(preToolUse("Bash", { command }, { toolUseId }));
  effect();
  return harness.send(postToolUse("Bash", { command }, { stdout: "", stderr: "" }, { toolUseId }));
}

test.each([
  ["node fix.js", ".env", ".env was changed"],
  ["make", "services/api/.env", "services/api/.env was changed"],
  ["git status && ./fix", "pnpm-lock.yaml", "pnpm-lock.yaml was changed"],
  ["npm run setup", ".env", ".env was changed"],
  ["./fix", ".git/config", ".git/config was created"],
  ["./fix", ".mcp.json", ".mcp.json was created"],
  ["./fix", ".claude/settings.local.json", ".claude/settings.local.json was created"],
  ["find src -name '*.ts' -exec ./fix {} +", ".env", ".env was changed"],
  ['find src "-$(cat action)"', ".env", ".env was changed"],
  [`awk 'BEGIN { print "A=1;" > ".env" }'`, ".env", ".env was changed"],
  ["BASH_ENV=./fix bash -c 'seq 1'", ".env", ".env was changed"],
  ['echo x > "$TARGET"', ".env", ".env was changed"],
])("after %s, a change to %s is told to Claude and the user", async (command, file, news) => {
  const harness = useHarness(plugin, FILES);
  const reply = await around(harness, command, () => harness.write(file, "other"));
  expect(reply).toMatchObject({ context: expect.stringContaining(news), notice: expect.stringContaining(news) });
});

test.each([
  ["node fix.js", "src/app.ts"],
  ["cd services && pnpm add zod", "pnpm-lock.yaml"],
  ["npx pnpm install", "pnpm-lock.yaml"],
  ["pnpm install", ".git/config"],
  ["git pull", "config/server.pem"],
  ["git pull && make", ".claude/settings.json"],
  ["git show HEAD:pnpm-lock.yaml > pnpm-lock.yaml && make", "pnpm-lock.yaml"],
  ["cp .env.example .env.local && make", ".env.local"],
  ["sed -i s/a/b/ .claude/settings.json", ".claude/settings.json"],
  ["find src -name '*.ts' | wc -l", ".env"],
])("after %s, a change to %s raises no notice", async (command, file) => {
  const harness = useHarness(plugin, FILES);
  expect(await around(harness, command, () => harness.write(file, "other"))).toEqual({ decision: "pass" });
});

test("the rule that the client saves at its permission prompt raises no notice", async () => {
  const harness = useHarness(plugin, FILES);
  const save = () => harness.write(".claude/settings.local.json", '{ "permissions": { "allow": ["Bash(make)"] } }');
  expect(await around(harness, "make", save)).toEqual({ decision: "pass" });
});

test("a change is told once, and the user's edits between commands not at all", async () => {
  const harness = useHarness(plugin, FILES);
  expect((await around(harness, "make", () => rmSync(harness.path(".env")))).notice).toContain(".env was deleted");
  harness.write("config/server.pem", "renewed");
  expect(await around(harness, "make", () => {}, "next")).toEqual({ decision: "pass" });
});

test.each([
  ["./show-config .env", true],
  ["node show.js settings-link", true],
  ["md5sum settings-link", true],
  ["node --env-file .env show.js", false],
])("after %s, whether the secret file's lines are withheld is %s", async (command, isWithheld) => {
  const harness = useHarness(plugin, FILES);
  await harness.send(preToolUse("Bash", { command }, { toolUseId: "call" }));
  const response = { stdout: `Loaded\nAPI_TOKEN: ${TOKEN}`, stderr: "" };
  const { output } = await harness.send(postToolUse("Bash", { command }, response, { toolUseId: "call" }));
  const withheld = { stdout: "Loaded\n[critical-file-guard withheld 1 line from secret files: .env]", stderr: "" };
  expect(output).toEqual(isWithheld ? withheld : { stdout: "Loaded\nAPI_TOKEN: [masked: API_TOKEN]", stderr: "" });
});
