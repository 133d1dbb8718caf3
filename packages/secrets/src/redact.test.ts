import { describe, expect, it } from "vitest";
import { redact } from "./redact.ts";

// Tokens are put together here so that scanners do not flag the repository.
const body = (length) => "a1B2c3D4e5".repeat(20).slice(0, length);
const keyLine = (edge) => `-----${edge} RSA PRIVATE ${"KEY"}-----`;

describe("a token", () => {
  it.each([
    ["sk-ant-api03-", 90],
    ["sk-proj-", 60],
    ["sk-", 48],
    ["ghp_", 36],
    ["github_pat_", 82],
    ["glpat-", 20],
    ["AIza", 35],
    ["ya29.", 60],
    ["xoxb-1234-5678-", 24],
    ["sk_live_", 24],
    ["whsec_", 32],
    ["npm_", 36],
    ["hf_", 34],
    [`M${body(25)}.${body(6)}.`, 38],
    [`eyJ${body(20)}.eyJ${body(30)}.`, 43],
    [`AKIA${"Q7".repeat(8)}`, 0],
  ])("that starts with %s is masked wherever it stands", (prefix, length) => {
    const token = prefix + body(length);
    expect(redact(`Use ${token}, then "${token}".`)).toBe('Use [REDACTED], then "[REDACTED]".');
    expect(redact(JSON.stringify(`one\n${token}`))).toBe('"one\\n[REDACTED]"');
  });
});

it.each([
  [`a\n${keyLine("BEGIN")}\n${body(64)}\nab==\n${keyLine("END")}\nb`, "a\n[REDACTED]\nb"],
  [`${keyLine("BEGIN")}\\n${body(64)}\\n${body(30)} and so on`, "[REDACTED] and so on"],
  [`curl -H "Authorization: Bearer ${body(12)}" x`, 'curl -H "Authorization: Bearer [REDACTED]" x'],
  [`{"authorization": "Basic ${body(10)}=="}`, '{"authorization": "Basic [REDACTED]"}'],
  [`Authorization: ${body(20)}`, "Authorization: [REDACTED]"],
  [`x-api-key: ${body(20)}`, "x-api-key: [REDACTED]"],
  ["postgres://app:p@ss@db:5432/x", "postgres://app:[REDACTED]@db:5432/x"],
  ["redis://:hunter@cache", "redis://:[REDACTED]@cache"],
  [`https://discord.com/api/webhooks/123/${body(68)}`, "https://discord.com/api/webhooks/[REDACTED]"],
  [`https://hooks.slack.com/services/T0/B0/${body(24)}`, "https://hooks.slack.com/services/[REDACTED]"],
  [`https://x.test/?access_token=${body(12)}&page=2`, "https://x.test/?access_token=[REDACTED]&page=2"],
  ["DB_PASSWORD=swordfish npm start", "DB_PASSWORD=[REDACTED] npm start"],
  ["export API_TOKEN='abc'\r\nA=1", "export API_TOKEN='[REDACTED]'\r\nA=1"],
  [`AWS_SECRET_ACCESS_KEY=${body(20)}/${body(19)}`, "AWS_SECRET_ACCESS_KEY=[REDACTED]"],
  [`aws_secret_access_key = ${body(40)}`, "aws_secret_access_key = [REDACTED]"],
  [`MAPS_KEY=${body(24)}`, "MAPS_KEY=[REDACTED]"],
  ['{"password": "two \\"words\\"", "a": 1}', '{"password": "[REDACTED]", "a": 1}'],
  ['"{\\"password\\":\\"hunter\\"}"', '"{\\"password\\":\\"[REDACTED]\\"}"'],
  ["db:\n  password: swordfish\n", "db:\n  password: [REDACTED]\n"],
  ["deploy --token x --force", "deploy --token [REDACTED] --force"],
  ["mysql --password=hunter2 app", "mysql --password=[REDACTED] app"],
  [`const apiKey = "${body(12)}";`, 'const apiKey = "[REDACTED]";'],
])("masks only the secret in %j, and only once", (text, expected) => {
  expect(redact(text)).toBe(expected);
  expect(redact(expected)).toBe(expected);
});

it.each([
  "The token expires, so reset the password: then sign in with basic authentication.",
  "Pass the --token flag, or use --password-stdin.",
  "commit 5c8a5a8f0e1d2c3b4a5968778695a4b3c2d1e0f9, session 123e4567-e89b-12d3-a456-426614174000",
  "src/task-management-dashboard-component/sk-learn-pipeline-for-the-classifier.ts",
  "interface Login { password: string; token?: Token }",
  "const token = await getToken(); const secret = process.env.SECRET;",
  "login(password=password, token=self.token, max_tokens=4096)",
  'if (token === "identifier") return { token: "comma", key: "user1234" };',
  "GITHUB_TOKEN=$GITHUB_TOKEN TOKEN_FILE=/run/token PWD=/home/me PRIMARY_KEY=id",
  "token: ${{ secrets.NPM_TOKEN }}",
  'curl -H "Authorization: Bearer $TOKEN" http://localhost:3000/@me',
  "postgres://app:${DB_PASSWORD}@db/x and git@github.com:a/b.git",
  "GOOGLE_APPLICATION_CREDENTIALS=./keys/app.json",
  "PASS: 12 tests, bypass=true",
  "def load(cert, password=None): MAGIC_COOKIE=object()",
])("leaves %j alone", (text) => {
  expect(redact(text)).toBe(text);
});

// At a megabyte, a quadratic pattern would take minutes, far past the time limit of a test.
it.each(["a", "eyJ-", "token=$(", "token=a.", 'password="', "://a:", "key ", "sk-", `${keyLine("BEGIN")} `])(
  "gets through a megabyte of %j",
  (unit) => {
    expect(redact(`${unit.repeat(1e6 / unit.length)}\n\n. end`)).toMatch(/ end$/);
  },
  30_000,
);
