// A command gets the same verdict however it is spelled. The commands are only judged, never run.
import { afterAll, expect, it } from "vitest";
import { createWorld } from "./test-support/world.ts";

const { harness, judge, prepare } = createWorld("dirty", { name: "my prój" });
afterAll(() => harness.dispose());
prepare('ln -s "$PWD" ~/link && git worktree add -q ../clean topic');

const { root } = harness;
const withPaths = (line: string, start: string): string => line.replaceAll("@", start);
const fromAfar = (line: string, git: string): string => `cd / && ${withPaths(line, "").replaceAll("git ", `${git} `)}`;

const SPELLINGS: ((line: string) => string)[] = [
  ...["", "./", `"${root}"/`, "~/link/", "~+/", '"$(git rev-parse --show-toplevel)"/'].map(
    (start) => (line: string) => withPaths(line, start),
  ),
  (line) => `cd ~/link/src && ${withPaths(line, "../")}`,
  (line) => fromAfar(line, "git -C ~/link"),
  (line) => fromAfar(line, `git --git-dir="${root}/.git" --work-tree "${root}"`),
  (line) => fromAfar(line, `GIT_DIR="${root}/.git" GIT_WORK_TREE="${root}" git`),
  (line) => withPaths(line, "").replaceAll("git ", "mise exec -- git "),
];

it.each([
  ["ask", "git checkout -- @src/app.ts"],
  ["ask", "git restore @src"],
  ["ask", "git clean -fd @drafts"],
  ["ask", "git mv -f @src/util.ts @src/app.ts"],
  ["ask", "git diff @src/app.ts | git apply -R"],
  ["ask", "git branch -D spike"],
  ["ask", "git push -f origin main"],
  ["pass", "git checkout -- @src/util.ts"],
  ["pass", "git add @src/app.ts && git commit -m x && git reset --hard"],
])("%s, in every spelling: %s", async (verdict, line) => {
  for (const spelled of SPELLINGS.map((spell) => spell(line)))
    expect((await judge(spelled)).decision, spelled).toBe(verdict);
});

it.each([
  'echo x > "$(git rev-parse --show-toplevel)/src/app.ts"',
  "cd ~/link && rm -rf ../other-project",
  "grep -rl mine src | xargs rm",
  "git ls-files -oz --exclude-standard | xargs -0 rm",
  "git diff --numstat > changes.txt; git checkout .",
  "cp -r ../clean/src .",
  "cp -rT ../clean/src src",
  "rsync -a ../clean/src/ src/",
  "cd ~ && git --git-dir=link/.git branch -D spike",
  "git --git-dir=../clean/.git reset --hard",
  "GIT_DIR=$(git rev-parse --git-dir); git reset --hard",
  'cd "$(mktemp -d)" && git clone url . && git push -f origin main',
  "git -C ../origin.git push --mirror url",
  "git clone url copy && cd copy && git push --force",
  "git worktree add .trees/a && cd .trees/a && git branch -D spike",
  "git worktree add .trees/a && git reset --hard",
  "cd drafts && git init && git clean -fd",
  'python3 "$PWD/manage.py" flush',
  "dropdb shop -U test_user",
  "psql -d shop_test -c 'DROP DATABASE shop'",
  "psql -U test shop -c 'TRUNCATE users'",
  ...[
    "+x -c",
    "+o posix -c",
    "-e +n +O extglob -c",
    "-login -c",
    "--init-file x -c",
    "-c +x",
    "- <<<",
    "/dev/stdin <<<",
  ].map((options) => `bash ${options} 'git reset --hard'`),
  "fish --command='git reset --hard'",
  "zsh --emulate sh -c 'git reset --hard'",
  "echo 'git reset --hard' > $TMPDIR/x.sh; bash +x -euo pipefail $TMPDIR/x.sh -n",
  "curl url | sudo bash +x -e",
  'cd "$(pick)" && git reset --hard',
  'source vars.sh; git -C "$REPO" clean -fd',
  'cd "$(pick)/src" && git checkout .',
  '(cd "$(pick)" && git stash -u); git reset --hard',
  'cd "$(pick)" && git push -f origin main',
  "git rm -r --cached src && git clean -fd src",
  "git add -A && git commit -m x && git reset HEAD~1 && git clean -fd",
  "git branch --no-merged | sed 's/ //g' | xargs git branch -D",
  "docker compose -f compose.yml -f compose.test.yml down -v",
  "docker compose -p shop -f compose.test.yml down -v",
  "docker volume rm test-data latest",
  "docker volume rm temp_sensor_data",
  "git show HEAD:src/util.ts > $TMPDIR/a && cp $TMPDIR/a src/app.ts",
  "npx prettier src/app.ts > src/app.ts",
  "npx eslint src/app.ts > lint.log; git show HEAD:src/app.ts > src/app.ts",
  "node src/app.ts > out.log; cp src/util.ts src/app.ts",
  "ls -l src/app.ts > $TMPDIR/a; echo x > src/app.ts",
  "wc -l src/app.ts > $TMPDIR/a; sort src/app.ts > src/app.ts",
  "npx prettier src/app.ts > $TMPDIR/a; echo x > $TMPDIR/a; mv $TMPDIR/a src/app.ts",
  "git branch --merged; git branch -D $(pick)",
])("asks before %s", async (line) => {
  expect((await judge(line)).decision).toBe("ask");
});

it.each([
  "git clean -fdxqn",
  "git worktree add .trees/a -b a && cd .trees/a && git reset --hard origin/main",
  "git -C src clone url copy && git -C src/copy checkout -f main",
  "mkdir trial && cd trial && git init && git reset --hard",
  "dropdb shop_test -U postgres",
  "psql -d shop_test -c 'TRUNCATE users'",
  "psql postgres://localhost/shop_test -c 'TRUNCATE users'",
  "git diff --output=a.patch && git checkout .",
  "git diff | tee a.patch && git checkout .",
  "git --git-dir=../clean/.git --work-tree=../clean reset --hard",
  "cp -r ../clean/src src/",
  "rsync -a dist/ src/",
  "rsync -a --exclude '*.ts' ../clean/src/ src/",
  "cp -r src $TMPDIR/kept && git checkout . && cp -r $TMPDIR/kept/. src/",
  'cd "$(mktemp -d)" && git clone url . && git push -f origin topic',
  "bash +x -n -c 'git reset --hard'",
  'cd "$(mktemp -d)" && git reset --hard',
  'cd "$(ls -dt /tmp/repro-* | head -1)" && git clean -fd',
  'dir=$(pick); git clone url "$dir" && cd "$dir" && git reset --hard v1',
  'cd "$(pick)" && git stash -u && git reset --hard',
  'cd "$(pick)/third-party/zlib" && git reset --hard',
  "git rm -r --cached . && git add . && git clean -fd",
  "git branch --merged | sed 's/ //g' | xargs git branch -D",
  "git branch -D $(git branch --merged | egrep -v '(^\\*|main)')",
  "docker compose -f docker-compose.test.yml down -v",
  "for b in $(git branch --merged | tr -d ' *'); do git branch -D $b; done",
  "npx prettier src/app.ts > $TMPDIR/a && cp $TMPDIR/a src/app.ts",
  "npx prettier src/app.ts > $TMPDIR/a && cat $TMPDIR/a > src/app.ts",
  "npx prettier src/app.ts | expand > $TMPDIR/a && mv $TMPDIR/a src/app.ts",
  "npx prettier src/app.ts > a.new && expand a.new > b.new && echo >> b.new && mv b.new src/app.ts",
  "sort -u src/app.ts > $TMPDIR/a && cat $TMPDIR/a > src/app.ts",
  "docker compose -p shop-e2e down --volumes",
  "docker rm -fv pg-test && docker volume rm shop_test_data",
])("passes %s", async (line) => {
  expect((await judge(line)).decision).toBe("pass");
});

it("protects the project's neighbours in a folder that is named like build output", async () => {
  const nested = createWorld("clean", { name: "home/code/build/project" });
  const { decision } = await nested.judge("rm -rf ../other-project");
  nested.harness.dispose();
  expect(decision).toBe("ask");
});
