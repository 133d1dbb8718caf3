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

describe.each(["hunter2", "S3cr3t!pw", body(24)])("the secret %s", (secret) => {
  it.each([
    "mysql -u root -pX app",
    "mysqldump -h db -p'X' app > dump.sql",
    "curl -sS -u admin:X https://x.test",
    'curl --user "admin:X" x',
    "docker login -u me -p X registry.test",
    "echo X | docker login -u me --password-stdin",
    "sshpass -p X ssh -p 22 host",
    "redis-cli -h cache -a X ping",
    "sqlcmd -U sa -P X",
    "Server=db;Uid=sa;Pwd=X;Encrypt=yes",
    'connect("DSN=app; UID=sa; PWD=X")',
    "openssl rsa -passin pass:X",
    "htpasswd -bc users.txt ann X",
    "API_KEY_PROD=X npm start",
    "GITHUB_TOKEN_RELEASE_BOT=X",
    "DB_PASSWORD2=X",
    '{"db_password_prod": "X"}',
    "**Password:** X",
    "- **Admin password**: `X` (rotated monthly)",
    "| Password | X |",
    "<password>X</password>",
    '<add key="DbPassword" value="X" />',
    "- name: DB_PASSWORD\n  value: X",
    "CREATE USER app WITH PASSWORD 'X';",
    "alter user 'a'@'%' identified by 'X'",
    "ENV API_KEY X",
    "set -gx NPM_TOKEN X",
    "aws configure set aws_secret_access_key X --profile ci",
    "npm config set //registry.test/:_authToken X",
    "machine x.test login me password X",
    "machine x.test\n  login me\n  password X\n",
    "the password is X.",
    'The password for the staging database is "X", I think',
    "I changed the password to X",
    "my API key is X",
  ])("is redacted in %j", (form) => {
    const fill = (value) => form.replace(/(?<![A-Z])X(?![A-Z])/, () => value);
    expect(redact(fill(secret))).toBe(fill("[REDACTED]"));
    expect(redact(fill("[REDACTED]"))).toBe(fill("[REDACTED]"));
  });
});

it.each([
  [`git clone https://${body(12)}@host.test/a.git`, "git clone https://[REDACTED]@host.test/a.git"],
  [`https://a.test/b?sv=1&sig=${body(9)}%3D&se=2`, "https://a.test/b?sv=1&sig=[REDACTED]&se=2"],
  [`https://a.test/?X-Amz-Signature=${body(64)}`, "https://a.test/?X-Amz-Signature=[REDACTED]"],
  ["The password is swordfish.", "The password is [REDACTED]."],
  ["**Password:** swordfish", "**Password:** [REDACTED]"],
])("redacts %j", (text, expected) => {
  expect(redact(text)).toBe(expected);
});

it.each([
  "mysql -u root -p app && mkdir -p out && docker run -p 80:80 -u 1000:1000 web",
  "curl -u $USER:$TOKEN https://me@host.test/a && sshpass -f pass.txt ssh -p 2222 host",
  "The password is required, and the password is hashed with argon2id.",
  "the password is wrong. The token is valid for 3600 seconds, and the secret is in ./keys/v2.txt",
  "PASSWORD_MIN_LENGTH=12 TOKEN_EXPIRES_IN=15m ACCESS_TOKEN_TYPE=bearer API_KEY_HEADER=X-Api-Key",
  "ENV NODE_ENV production\nENV API_KEY ${API_KEY}\nWe set password rules, and set token to null.",
  "**Password:** must be at least twelve characters\n| Token | Meaning |\n| password | string |",
  "<key>CFBundleName</key><name>app1</name><password>${env.PASS}</password>",
  '{ "key": "key1", "value": "goose" }',
  "/search?key=name&code=200",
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
it.each([
  "a",
  "eyJ-",
  "token=$(",
  "token=a.",
  'password="',
  "://a:",
  "key ",
  "sk-",
  "mysql ",
  "curl -u ",
  "set a",
  "password is ",
  "<a>",
  "**token",
  "key_a",
  "name=abc ",
  "echo -stdin ",
  "https://1",
  "password: |\n",
  " password: |\n  $A\n",
  "password:\n",
  "password:\\n",
  "token: <<A\n",
  "secret = <<A\nx\n",
  'secret =\n"',
  "mysql \\\n",
  " ",
  "\n",
  "<password>\n",
  `${keyLine("BEGIN")} `,
])(
  "gets through a megabyte of %j",
  (unit) => {
    expect(redact(`${unit.repeat(1e6 / unit.length)}\n\n. end`)).toMatch(/ end$/);
  },
  30_000,
);
