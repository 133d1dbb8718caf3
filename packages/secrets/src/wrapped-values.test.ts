import { describe, expect, it } from "vitest";
import { Masker } from "./mask.ts";
import { redact } from "./redact.ts";
import { redactInPlace } from "./redact-lines.ts";

const KEY = "a1B2c3D4e5".repeat(3);

describe.each([
  ["LF", "\n"],
  ["CRLF", "\r\n"],
])("with %s", (_, lineEnd) => {
  const check = (form, secret) => {
    const fill = (value) => form.replace("§", () => value).replaceAll("\n", lineEnd);
    expect(redact(fill(secret))).toBe(fill("[REDACTED]"));
    expect(redact(fill("[REDACTED]"))).toBe(fill("[REDACTED]"));
  };

  it.each([
    "password: |\n  §",
    "db:\n  password: >-\n    §\n  host: db1\n",
    "- password: |2 # rotated\n\n    §\n  user: app\n",
    "my config has password: |\n  §\nand it fails",
    "+  password: |\n+    §\n+  host: db1",
    "     9\t  password: |\n    10\t    §\n    11\t  host: db1",
    "a.yml:9:  password: |\na.yml-10-    §\na.yml-11-  host: db1",
    "db:\n  password:\n    §\n  host: db1",
    "DB_PASSWORD:\n  '§'",
    '{"password":\n"§"}',
    '{\n  "user": "a", "clientSecret":\n    "§",\n  "b": 1\n}',
    'const apiKey =\n  "§";',
    'const apiKey: string =\n  "§";',
    'const apiKey: string = "§";',
    "'password' =>\n    '§',",
    'API_KEY = (\n    "§"\n)',
    'password = \\\n    "§"',
    'password = """\n§\n"""\nhost = "a"',
    "const password = `\n§\n`;",
    "password = <<-EOT\n  §\n  EOT\n",
    "db.password=\\\n  §",
    "mysql \\\n  -p§ app",
    "Server=db;Pwd=§\\\n;Database=app",
    "mysql -u root \\\n\t-h db \\\n\t-p'§' \\\n\tapp",
    "mysql `\n  -p§",
    "sqlcmd ^\n  -P §",
    "deploy --token \\\n  § \\\n  --force",
    `curl \\\n${'  -H "Accept: application/json" \\\n'.repeat(10)}  -u admin:§ x`,
    "docker login \\\n  -u me \\\n  -p \\\n  §",
    "echo § |\n  docker login --password-stdin",
    "echo § \\\n  | docker login \\\n  --password-stdin",
    "ENV API_KEY \\\n  §",
    "args:\n  - --password\n  - §\n  - --verbose",
    '[\n  "--db-password",\n  "§"\n]',
    "<password>\n  §\n</password>",
    "<password>\n  <![CDATA[\n  §\n  ]]>\n</password>",
    "<key>Password</key>\n<string>§</string>",
    "- name: DB_PASSWORD\n  value: >-\n    §",
    "CREATE USER app WITH\n  PASSWORD\n  '§';",
    "ALTER USER a IDENTIFIED BY\n  '§';",
    "Here is the password:\n§\nPlease log in.",
    "The password for staging is:\n\n```\n§\n```",
    "**Password:**\n`§`",
  ])("redacts the value in %j", (form) => {
    for (const secret of ["hunter2", "S3cr3t!pw", KEY]) check(form, secret);
  });

  it.each([
    ["password: |\n  §\nhost: a", "correct horse battery staple"],
    ["password:\n  §\n", "swordfish"],
    ["private_key: |\n  §\nhost: a", `${KEY}\n\n  ${KEY}`],
    ['const token =\n  "§";', `${KEY}" +\n  "${KEY}`],
    ['headers: {\n  Authorization:\n    "Bearer §",\n}', "a1B2c3D4"],
    ["My API key:\n§", KEY],
    ["Password:\n§", "S3cr3t!pw"],
  ])("redacts all of the value in %j", check);

  it.each(["db:\n  password: |\n    §\n  host: a", "password: >\n  §", "mysql \\\n  -p§ app"])(
    "redacts the value in %j as JSON has it",
    (form) => {
      const fill = (value) => JSON.stringify({ text: form.replace("§", value).replaceAll("\n", lineEnd), next: 1 });
      expect(redact(fill("hunter2"))).toBe(fill("[REDACTED]"));
    },
  );

  it.each([
    "password:\n  type: string\n  minLength: 12",
    "password:\n  secretKeyRef:\n    name: db1",
    'password:\n  "sha256": true',
    "password:\nhost: db1.test",
    "password: |\nhost: db1.test",
    "secret:\n  - first1\n  - second2",
    "password: |\n  ${DB_PASSWORD}",
    "password: >-\n  {{ vault_password }}",
    "password: >\n  The password of the user, at least 12 characters.",
    "- name: DB_PASSWORD\n  value:\n  other: 1",
    "interface A {\n  password:\n    string;\n  secret:\n    Uint8Array;\n  token:\n    | 'a1'\n    | 'b2';\n}",
    'type Secret =\n  "sha256";\ntype AuthToken =\n  "bearer1" | "basic2";',
    'class Secret:\n    """Holds one."""',
    'if not password:\n    "nothing"\nif password:\n    retries2',
    'case "password":\n  "text";',
    'invalidPassword:\n  "Your password is too short",',
    "const apiKey =\n  process.env.API_KEY;\nconst password =\n  await prompt1();",
    'const hasToken =\n  "access_token" in body;',
    "DB_PASSWORD=\nDB_HOST=db1\nAPI_KEY=\n\n# Port 2",
    "ENV DB_PASSWORD= \\\n  NODE_ENV=stage2",
    "Password:\nSorry, try again.",
    "Password:\n  installed",
    "Password:\nv20.11.1",
    "Enter password:\nERROR 1045 (28000): Access denied",
    "me@host's password:\nweb01-prod",
    "Password:\n5c8a5a8f0e1d2c3b4a5968778695a4b3c2d1e0f9",
    "Reset the password:\n\n```sh\npasswd\n```",
    "Set `password: `\nand then run `build2`.",
    "mysql -u root \\\n  -p \\\n  app",
    "mysql app\nmkdir -pv out",
    "docker run --name mongo \\\n  -p 27017:27017 \\\n  mongo",
    "login --password \\\n  --verbose",
    "<password>\n  <minLength>12</minLength>\n</password>",
    "<Password>\n  {children}\n</Password>",
    "<key>CFBundleName</key>\n<string>app1</string>",
    '["--token", "--password", "--user"]',
  ])("leaves %j alone", (form) => {
    const text = form.replaceAll("\n", lineEnd);
    expect(redact(text)).toBe(text);
  });
});

it("keeps the number of lines where that is asked for", () => {
  expect(redactInPlace(`secret: |\n  ${KEY}\n  ${KEY}\nb: 1`)).toBe("secret: |\n  [REDACTED]\n\nb: 1");
});

it("masks a secret file's wrapped value wherever it is printed", () => {
  const masker = new Masker([{ from: "secrets.yaml", text: "user: app\npassword: |\n  hunter2x\n" }]);
  expect(masker.mask("app got hunter2x")).toBe("app got [masked: secrets.yaml]");
});
