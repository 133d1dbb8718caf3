import type { Context } from "@capsule-hooks/sdk";
import { type Command, parseCommandLine } from "@capsule-hooks/shell";
import { useHarness } from "@capsule-hooks/testing/vitest";
import { expect, test } from "vitest";
import plugin from "../index.ts";
import { options } from "../options.ts";
import { Policy } from "../policy.ts";
import { commands, PROJECT } from "../test-support/project.ts";
import { harmlessCommands } from "./plain.ts";

async function setUp() {
  const { root, env } = useHarness(plugin, { ...PROJECT, git: false });
  const policy = await Policy.load(options.parse({}), { projectRoot: root, env } as Context);
  return { root, read: (line: string) => harmlessCommands(line, root, policy) };
}

const essentials = (list?: Command[]) => list?.map(({ program, args }) => [program, ...args]);

test("an everyday line is read without the parser, and as the parser reads it", async () => {
  const { root, read } = await setUp();
  for (const line of commands`
    npm test 2>&1 | tail -20
    git diff|head
    cd services/api && pnpm build 2>/dev/null || echo 'it "failed"'; ls
    git commit -m "Don't stop; go on && on"
    grep -rn "a b"'c' src --color=never
    sed -n '1,40p' src/app.ts
    python3 -m pytest -q
    find . -name '.env*' -o -name "*.pem" | sort | head
  `)
    expect(essentials(read(line)), line).toEqual(essentials(parseCommandLine(line, { cwd: root })));
});

test("a line that could touch a protected file is left to the parser", async () => {
  const { read } = await setUp();
  for (const line of commands`
    cat settings-link
    cat '.e'"nv"
    cd config-link && head server.pem
    cd .git && mkdir x
    git show HEAD:config/server.pem
    sort -opnpm-lock.yaml x
    grep -r x --include=.env
    grep -r x /home/me/.ssh
    npm test > x
    npm test⏎rm -r config
    npm test & rm -r config
    echo "$(rm -r config)"
    pnpm exec rm -r config
    node -e x
    find config -delete
    find -files0-from .env | head
    find src -fprint pnpm-lock.yaml
    find config -exec cat '{}' +
    find config | xargs cat
    sudo find config -okdir cat '{}' ';'
    cat 'unclosed
  `)
    expect(read(line), line).toBeUndefined();
});
