import { postToolUse, preToolUse } from "@capsule-hooks/testing";
import { useHarness } from "@capsule-hooks/testing/vitest";
import { describe, expect, it } from "vitest";
import plugin from "./index.ts";

// Keys are put together here so that scanners do not flag the repository.
const RANDOM = ["q7Lm2Xv9", "Rt4Kp8Zw", "3Nb6Yc1H", "d5Jf0GsA", "e9Uo"].join("");
const GITHUB = `ghp_${RANDOM}`;
const COMMIT = "5c8a5a8f0e1d2c3b4a5968778695a4b3c2d1e0f9";
const keyLine = (edge) => `-----${edge} PRIVATE ${"KEY"}-----`;

const ENV = `NODE_ENV=development
PORT=3000
API_TOKEN=not-a-real-value
export DB_PASSWORD="p@ss w/rd" # quoted
ADMIN_PASSWORD=swordfish
DATABASE_URL=postgres://app:k8Jd02mQ@db:5432/app
LOCAL_URL=postgres://postgres:postgres@localhost/app
RELEASE=${COMMIT}
STRIPE_KEY=test-key-123
MAIL_PASSWORD=mail4all
SIGNING_SECRET=k9/Qz+7w
`;
const CONFIG = `{\n  "port": 1,\n  "apiKey": "${RANDOM}"\n}\n`;

const harnessOf = (options = {}, env = ENV) =>
  useHarness(plugin, {
    options,
    env: { GH_TOKEN: "tok-5521-zeta", TOKEN_FILE: "/run/token1", ANTHROPIC_API_KEY: "dummy-key" },
    files: {
      ".env": env,
      ".env.example": "MAIL_PASSWORD=mail4all\n",
      "services/api/secrets.json": '{"db": {"password": "Tr0ub4dor"}}',
      "vault/deploy": "c0ffee-4-the-deploy\n",
      "../home/.netrc": "machine x.test login me password n3trc-pw\n",
      "config.json": CONFIG,
      "masked.json": CONFIG.replace(RANDOM, "[masked: apiKey]"),
    },
  });

async function shown(harness, stdout) {
  const { output } = await harness.send(postToolUse("Bash", { command: "./run" }, { stdout, stderr: "" }));
  return output?.stdout ?? stdout;
}

it.each([
  ["GH_TOKEN=tok-5521-zeta", "GH_TOKEN=[masked: GH_TOKEN]"],
  ["it is not-a-real-value.", "it is [masked: API_TOKEN]."],
  ["{ pw: 'p@ss w/rd', url: 'p%40ss%20w%2Frd' }", "{ pw: '[masked: DB_PASSWORD]', url: '[masked: DB_PASSWORD]' }"],
  ["?s=k9%2FQz%2B7w", "?s=[masked: SIGNING_SECRET]"],
  ['"ADMIN_PASSWORD": "swordfish", a swordfish', '"ADMIN_PASSWORD": "[masked: ADMIN_PASSWORD]", a swordfish'],
  ["postgres://app:k8Jd02mQ@db", "postgres://app:[masked: DATABASE_URL]@db"],
  ["Tr0ub4dor n3trc-pw c0ffee-4-the-deploy", "[masked: password] [masked: ~/.netrc] [masked: vault/deploy]"],
  [`remote: ${GITHUB}`, "remote: [masked: GitHub token]"],
  [CONFIG, CONFIG.replace(RANDOM, "[masked: apiKey]")],
  [`a\n${keyLine("BEGIN")}\n${RANDOM}${RANDOM}\n${keyLine("END")}\nb`, "a\n[masked: private key]\n\n\nb"],
])("masks %j", async (text, expected) => {
  expect(await shown(harnessOf({ secret: ["vault/**"] }), text)).toBe(expected);
});

it.each([
  [".env", "API_TOKEN=r0tated-since\n", "API_TOKEN"],
  [".env.local", "API_TOKEN=r0tated-since\n", "API_TOKEN"],
  ["services/api/secrets.json", '{"password": "r0tated-since"}', "password"],
  ["../home/.npmrc", "_authToken=r0tated-since\n", "_authToken"],
])("masks a value from the first call after it was written to %s", async (file, text, name) => {
  const harness = harnessOf();
  expect(await shown(harness, "r0tated-since")).toBe("r0tated-since");
  harness.write(file, text);
  expect(await shown(harness, "r0tated-since")).toBe(`[masked: ${name}]`);
});

it("knows the values of a file with a BOM and CRLF", async () => {
  const harness = harnessOf({}, "\uFEFFAPI_TOKEN=not-a-real-value\r\nB=1\r\n");
  expect(await shown(harness, "not-a-real-value")).toBe("[masked: API_TOKEN]");
});

it.each([
  "NODE_ENV=development PORT=3000 TOKEN_FILE=/run/token1 ANTHROPIC_API_KEY=dummy-key",
  `commit ${COMMIT} CACHE_KEY=${COMMIT}`,
  "postgres://postgres:postgres@localhost/app test-key-123 mail4all",
  `const apiKey = "sk-test-${RANDOM}"; login({ password: "hunter2" }); sk_test_${RANDOM}`,
  `AKIA${"IOSFODNN7EXAMPLE"} sk-ant-api03-${"x".repeat(40)} sk-ant-your-api-key-goes-here`,
  `{"nextPageToken": "${RANDOM}", "integrity": "sha512-${RANDOM}=="}`,
])("leaves %j", async (text) => {
  expect(await harnessOf().send(postToolUse("Bash", { command: "./run" }, { stdout: text }))).toEqual({
    decision: "pass",
  });
});

it("masks any tool's response in its own shape, and not the record of an edit", async () => {
  const harness = harnessOf();
  const outputOf = async (tool, response) =>
    (await harness.send(postToolUse(tool, { file_path: "a" }, response))).output;
  const mask = "[masked: GitHub token]";
  // Claude Code shows a file's text, and not its path.
  expect(await outputOf("Read", { type: "text", file: { filePath: GITHUB, content: GITHUB, numLines: 1 } })).toEqual({
    type: "text",
    file: { filePath: GITHUB, content: mask, numLines: 1 },
  });
  const image = { type: "image", data: GITHUB };
  expect(await outputOf("mcp__db__query", [{ type: "text", text: GITHUB }, image])).toEqual([
    { type: "text", text: mask },
    image,
  ]);
  expect(await outputOf("Edit", { originalFile: GITHUB })).toBeUndefined();
});

it("masks the file in which the client saved a long output", async () => {
  const harness = harnessOf();
  harness.write("saved.txt", `start\n${GITHUB}\n`);
  await harness.send(
    postToolUse("Bash", { command: "./run" }, { stdout: "start", persistedOutputPath: harness.path("saved.txt") }),
  );
  expect(harness.read("saved.txt")).toBe("start\n[masked: GitHub token]\n");
});

it.each([
  [{ action: "ask" }, ".env"],
  [{ exempt: ["config.json"] }, "config.json"],
  [{ mask: false }, "config.json"],
])("with %j, shows %s as it is", async (options, file_path) => {
  const harness = harnessOf(options);
  await harness.send(preToolUse("Read", { file_path }, { toolUseId: "t" }));
  const response = { type: "text", file: { content: harness.read(file_path) } };
  expect(await harness.send(postToolUse("Read", { file_path }, response, { toolUseId: "t" }))).toEqual({
    decision: "pass",
  });
});

it("names the secret that a failed command showed, and not its value", async () => {
  const failure = { hookEventName: "PostToolUseFailure", toolName: "Bash", toolInput: { command: "./run" } };
  const { notice } = await harnessOf().send({ ...failure, error: `Exit code 1\nnot-a-real-value ${GITHUB}` });
  expect(notice).toContain("showed Claude API_TOKEN (from .env), GitHub token,");
});

describe("a mask", () => {
  const masked = CONFIG.replace(RANDOM, "[masked: apiKey]");
  const bash = (command) => preToolUse("Bash", { command });

  it.each([
    preToolUse("Write", { file_path: "config.json", content: masked }),
    bash(`cat > config.json <<'EOF'\n${masked}EOF`),
    bash(`sed -i '3s/.*/"apiKey": "[masked: apiKey]"/' config.json`),
    bash(`python3 -c 'open("config.json", "w").write("[masked: apiKey]")'`),
    bash("mv masked.json config.json"),
  ])("is not written over its secret: $toolInput", async (event) => {
    expect(await harnessOf().send(event)).toMatchObject({
      decision: "block",
      reason: expect.stringContaining("would be lost"),
    });
  });

  it.each([
    preToolUse("Write", { file_path: "notes.md", content: masked }),
    preToolUse("Edit", { file_path: "config.json", old_string: '"port": 1', new_string: '"note": "[masked: apiKey]"' }),
    preToolUse("Write", { file_path: "config.json", content: "{}" }),
    bash("cp config.json masked.json"),
  ])("may stand where no secret is lost to it: $toolInput", async (event) => {
    expect(await harnessOf().send(event)).toEqual({ decision: "pass" });
  });
});
