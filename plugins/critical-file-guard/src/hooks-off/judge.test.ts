import { execFileSync, spawnSync } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { claudeCode } from "@capsule-hooks/sdk/internal";
import { createHarness, preToolUse } from "@capsule-hooks/testing";
import { describe, expect, it, onTestFinished } from "vitest";
import plugin from "../index.ts";
import { commands } from "../test-support/project.ts";

// Compiling these must not count against the guard's time limit.
await Promise.all([import("../bash/guard.ts"), import("./judge.ts"), claudeCode.installer()]);

const LINE =
  'PATH="$CLAUDE_PROJECT_DIR/node_modules/.bin:$PATH"; command -v ch >/dev/null || exit 0; exec ch --plugins=journal';
const HOOKS = JSON.stringify({ hooks: { PreToolUse: [{ hooks: [{ type: "command", command: LINE }] }] } });
const SETTINGS = ".claude/settings.json";

/** The branch `old` is from before the hooks. */
const START = `git branch old; mkdir -p .claude; echo 2 >> src/a.ts; echo new > new.txt`;
const INSTALL = `echo '${HOOKS}' > ${SETTINGS}`;
const COMMIT = `git add ${SETTINGS}; git commit -qm hooks`;

const SCENES = {
  untracked: `${START}; ${INSTALL}`,
  ignored: `${START}; ${INSTALL}; echo .claude >> .git/info/exclude`,
  staged: `${START}; ${INSTALL}; git add ${SETTINGS}`,
  modified: `${START}; echo {} > ${SETTINGS}; ${COMMIT}; ${INSTALL}`,
  committed: `${START}; ${INSTALL}; ${COMMIT}; git branch twin; git switch -qc without; git rm -q ${SETTINGS};
    git commit -qm off; git switch -q old; git switch -q main; git remote add origin .;
    git update-ref refs/remotes/origin/theirs old`,
};

const LINES = commands`
  git stash
  git stash -u
  git stash push --all -m wip
  git stash -u -- src
  git stash -u -- . ':!.claude'
  git stash --keep-index
  git add -A && git stash
  git add -A && git commit -qm all && git switch old
  git stash -u; ls; git stash pop
  git switch old
  git switch -
  git switch twin
  git switch -c fresh
  git stash -q -- src; git switch --orphan empty
  git checkout -b fresh old
  git checkout -f old
  git checkout theirs
  git checkout old -- src
  git checkout old; git checkout main
  cd src && git checkout .
  git checkout .
  git restore :/
  git restore --source old .
  git restore --staged .
  git reset --hard
  git reset --hard HEAD~1
  git reset old
  git merge without
  git rebase old
  git revert --no-edit HEAD
  git cherry-pick without
  git sparse-checkout set src
  git branch x old && git switch x
  git branch x && git switch x
  git tag v1 old && git checkout v1
  git branch -m old older && git checkout older
  git update-ref refs/heads/x old && git switch x
  git switch -c x old; git switch main; git switch x
  git add -A && git commit -qm all && git switch -c x
  git add -A && git commit -qm all && git branch x && git switch x
  git add -A && git commit -qm all && git switch old && git switch main
  git add -A && git commit -qm all && git switch old && git switch -
  git switch --detach && git switch old; git checkout -
  git reset -q && git clean -fd
  git add -A && git commit -qm all && git clean -fd
  git add . && git reset -q && git clean -fd
  git stash -u && git clean -fd; git stash pop
  git reset -q && git clean -fd -e .claude
  echo .claude | git stash -u --pathspec-from-file=-
  echo src | git stash -u --pathspec-from-file -
`;

function scene(setup: string) {
  const harness = createHarness(plugin, { git: true, files: { "src/a.ts": "1\n" } });
  onTestFinished(() => harness.dispose());
  execFileSync("bash", ["--norc", "-ec", setup], { cwd: harness.root, env: harness.env, stdio: "pipe" });
  return { harness, judge: (command: string) => harness.send(preToolUse("Bash", { command })) };
}

describe("asks just when real git would take the hooks away", () => {
  it.each(Object.entries(SCENES))("from settings that are %s", async (_, setup) => {
    const { harness, judge } = scene(setup);
    const [asked, gone]: string[][] = [[], []];
    for (const [at, line] of LINES.entries()) {
      const copy = join(harness.folder, `copy-${at}`);
      cpSync(harness.root, copy, { recursive: true });
      const script = `git update-index -q --refresh; (${line}); grep -q 'exec ch' ${SETTINGS}`;
      if (spawnSync("bash", ["--norc", "-c", script], { cwd: copy, env: harness.env }).status !== 0) gone?.push(line);
      if ((await judge(line)).decision === "ask") asked?.push(line);
    }
    expect(gone).not.toEqual([]);
    expect(asked).toEqual(gone);
  });
});

it("says what would happen, and asks where a failure would leave the settings stashed", async () => {
  const { judge } = scene(SCENES.untracked);
  expect(await judge("git stash -u && npm test && git stash pop")).toMatchObject({
    decision: "ask",
    reason: expect.stringContaining("This would delete .claude/settings.json, which starts Capsule's hooks."),
  });
});

it.each([
  ["git stash -u && npm test && git stash pop && git status", "ask"],
  ["git stash -u && npm test && git stash pop 2>&1", "ask"],
  ["git -C src stash -u && npm test && git -C src stash pop", "ask"],
  ["npm test && git stash -u && npm test && git stash pop", "ask"],
  ["git stash -u && git pull && git stash pop", "ask"],
  ["git stash -u && grep -q x src/a.ts && git stash pop", "ask"],
  ["git stash -u && git diff --quiet old && git stash pop", "ask"],
  ["git stash -u; npm test || exit 1; git stash pop", "ask"],
  ["git stash -u; if npm test; then git stash pop; fi", "ask"],
  ["git stash -u && git status && git stash pop", "pass"],
  ["git stash -u && echo done && ls > /tmp/list && git diff --stat && git fetch && git stash pop", "pass"],
  ["git stash -u && npm test 2>&1 | tail -20 && git stash pop", "pass"],
  ["git stash -u && (npm test || true) && git stash pop", "pass"],
  ["git stash -u && npm test; cd src && git stash pop", "pass"],
  ["git stash -u && npm test && git stash pop || git stash pop", "pass"],
  ["git stash -u && git stash pop && npm test", "pass"],
  ["git stash -u && git switch old && npm test; git stash pop", "pass"],
])("knows whether the settings are sure to return: %s", async (line, decision) => {
  expect(await scene(SCENES.untracked).judge(line)).toMatchObject({ decision });
});

it("says nothing where the hooks live on, or in another repository", async () => {
  const { harness, judge } = scene(`${SCENES.untracked}; git init -q vendor`);
  expect(await judge("git -C vendor stash -u")).toEqual({ decision: "pass" });
  harness.write(join(harness.home, SETTINGS), HOOKS);
  expect(await judge("git stash -u")).toEqual({ decision: "pass" });
});
