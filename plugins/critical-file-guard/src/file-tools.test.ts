import { preToolUse } from "@capsule-hooks/testing";
import { testPlugin } from "@capsule-hooks/testing/vitest";
import plugin from "./index.ts";
import { PROJECT } from "./test-support/project.ts";

const read = (file_path: string, says?: RegExp) => ({ event: preToolUse("Read", { file_path }), says });
const write = (file_path: string, content = "x") => ({ event: preToolUse("Write", { file_path, content }) });
const edit = (file_path: string, says?: RegExp) => ({
  event: preToolUse("Edit", { file_path, old_string: "a", new_string: "b" }),
  says,
});
const grep = (input: object) => ({ event: preToolUse("Grep", { pattern: "TOKEN", ...input }) });

testPlugin(plugin, {
  ...PROJECT,
  name: "my prøject",
  symlinks: { ...PROJECT.symlinks, dangling: ".env.production" },
  block: [
    read(".env", /read \.env, which holds secrets.*example file/),
    read("src/../.ENV "),
    read("settings-link"),
    read("config-link/server.pem"),
    read("~/.ssh/id_ed25519", /~\/\.ssh\/id_ed25519/),
    write(".env", "API_TOKEN=\n"),
    write(".env.local", "OTHER=1\n"),
    write("dangling"),
    write("yarn.lock"),
    edit("pnpm-lock.yaml", /package manager/),
    edit(".git/config", /git's own commands/),
    { event: preToolUse("MultiEdit", { file_path: "services/api/.env", edits: [] }) },
    { event: preToolUse("NotebookEdit", { notebook_path: ".git/a.ipynb", new_source: "" }) },
    grep({ path: ".env" }),
    grep({ glob: "**/.env*" }),
    grep({ glob: "*.pem" }),
    grep({ glob: "*.{pem,key}" }),
    grep({ path: "~/.ssh" }),
    { event: preToolUse("Bash", { command: `${"$(".repeat(500)}${")".repeat(500)}` }), says: /nested.*Split it/ },
  ],
  ask: [
    edit(".claude/settings.json"),
    write(".claude/settings.local.json"),
    write(".mcp.json"),
    write("capsule.config.ts"),
  ],
  pass: [
    ...[".env.example", "pnpm-lock.yaml", ".git/config", ".claude/settings.json", "src/app.ts/x"].map((path) =>
      read(path),
    ),
    ...[".env.example", ".gitignore", "src/env.ts", ".vscode/settings.json", ".github/ci.yml"].map((path) =>
      write(path),
    ),
    write("services/web/.env", "# Local\r\nY=1\r\n"),
    grep({}),
    grep({ path: "config" }),
    grep({ glob: "*" }),
    grep({ glob: "*.{ts,env}" }),
    grep({ glob: "!.env" }),
  ],
});

testPlugin(plugin, {
  ...PROJECT,
  files: { ...PROJECT.files, "db/migrations/1.sql": "", "vault/a.txt": "" },
  options: {
    secret: ["vault/**", "~/.config/tool/token"],
    readOnly: ["db/migrations/**"],
    ask: ["Dockerfile"],
    exempt: ["config/*.pem", "pnpm-lock.yaml"],
  },
  block: [
    read("vault/a.txt"),
    edit("db/migrations/1.sql"),
    "cat vault/*",
    "grep -r x vault",
    grep({ path: "vault" }),
    "rm -rf db",
    "cat .env",
    "cat ~/.config/tool/token",
  ],
  ask: [write("Dockerfile"), "echo x >> services/Dockerfile"],
  pass: [
    read("db/migrations/1.sql"),
    read("config/server.pem"),
    edit("pnpm-lock.yaml"),
    "rm -rf config",
    "ls vault",
    "grep -r x .",
  ],
});

testPlugin(plugin, { ...PROJECT, options: { action: "ask" }, ask: [read(".env"), "rm pnpm-lock.yaml"], pass: ["ls"] });
