import type { ScratchOptions } from "@capsule-hooks/testing";

export const TOKEN = "not-a-real-value";

export const PROJECT = {
  git: true,
  files: {
    ".env": `API_TOKEN=${TOKEN}\nNODE_ENV=development\n`,
    ".env.example": "API_TOKEN=\n",
    ".gitignore": ".env\ndist\n",
    ".claude/settings.json": "{}\n",
    "pnpm-lock.yaml": "lockfileVersion: '9.0'\n",
    "package.json": "{}\n",
    "config/server.pem": "placeholder\n",
    "config/app.json": "{}\n",
    "src/app.ts": "export const port = process.env.PORT;\n",
    "docs/setup.md": "Copy .env.example to .env\n",
    "backup/pnpm-lock.yaml.txt": "old\n",
    "services/api/.env": "X=1\n",
    "services/web/.env.example": "Y=\n",
    "dist/.env": "X=1\n",
    "node_modules/tls/test.pem": "placeholder\n",
    "node_modules/tls/yarn.lock": "\n",
    "python/.env/bin/activate": "\n",
    "secret-list.txt": ".env\n",
  },
  symlinks: { "settings-link": ".env", "config-link": "config", "git-link": ".git" },
} satisfies ScratchOptions;

/** One command on each line. `⏎` stands for a line break inside one. */
export const commands = ({ raw }: TemplateStringsArray): string[] =>
  (raw[0] ?? "")
    .trim()
    .split(/\s*\n\s*/)
    .map((line) => line.replaceAll("⏎", "\n").replace(/\\(?=`|\$\{)/g, ""));
