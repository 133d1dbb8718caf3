import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { block } from "@capsule-hooks/sdk";
import { describe, expect, it } from "vitest";
import { hostOf, scratchFolder } from "../test-support/host.ts";

const FILES = { "a.ts": "one\ntwo\n", "src/b.ts": "b\n", "src/deep/c.ts": "c\n", "crlf é.txt": "\uFEFFx\r\ny\r\n" };

/** A project, and a way to see the actions of one kind that a call comes to. */
function project(...others) {
  const root = scratchFolder();
  for (const [path, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  let seen = [];
  const setup = (api) => {
    for (const kind of ["run", "read", "write", "shell"])
      for (const moment of ["before", "after"]) api[moment](kind, (action) => void seen.push(action));
  };
  const send = hostOf([{ name: "watcher", setup }, ...others], { projectRoot: root });
  const actions = async (kind, call, event = "PreToolUse", more = {}) => {
    seen = [];
    const [toolName, toolInput] = typeof call === "string" ? ["Bash", { command: call }] : call;
    const { runs } = await send(event, { toolName, toolInput, ...more });
    expect(runs.flatMap(({ failure }) => failure ?? [])).toEqual([]);
    return seen.filter((action) => action.kind === kind);
  };
  const nameOf = ({ path, removed }) => (removed ? "-" : "") + (path.startsWith(root) ? relative(root, path) : path);
  const paths = async (...args) => (await actions(...args)).map(nameOf).join(" ");
  const bash = (command) =>
    execFileSync("bash", ["--norc", "-c", command], { cwd: root, env: { PATH: process.env.PATH, HOME: root } });
  return { root, send, actions, paths, bash };
}

describe("run", () => {
  it.each([
    ["git push -f", ["git push -f"]],
    ["/usr/bin/git status | head -1", ["git status", "head -1"]],
    ["sudo env A=1 timeout 5 npx tsc -b", ["tsc -b"]],
    [`sh -c 'echo "$(id -u)"'`, ["id -u", "echo …"]],
    ["echo 'git push' # git pull", ["echo git push"]],
    [`python3 -c "import os; os.system('terraform apply')"`, [expect.stringMatching(/^python3/), "terraform apply"]],
    ["> log", []],
  ])("%s", async (command, expected) => {
    const runs = await project().actions("run", command);
    expect(runs.map(({ program, args }) => [program, ...args].join(" "))).toEqual(expected);
  });

  it("follows cd, and says what it cannot know", async () => {
    const { root, actions } = project();
    expect(await actions("run", 'cd src && make; cd "$OUT" && $CC $(date).c')).toMatchObject([
      { program: "cd", cwd: root },
      { program: "make", cwd: join(root, "src"), unknown: [] },
      { unknown: ["args"] },
      { program: "date" },
      { program: "…", args: ["….c"], cwd: "/…", unknown: ["program", "args", "cwd"] },
    ]);
  });

  it("has the call's outcome afterwards", async () => {
    const { actions } = project();
    const outcomeOf = async (...args) => (await actions("run", "make", ...args))[0].outcome;
    expect(await outcomeOf("PostToolUse", { toolResponse: { stdout: "ok", stderr: "" } })).toEqual({
      status: "succeeded",
      exitCode: 0,
      output: "ok",
    });
    expect(await outcomeOf("PostToolUseFailure", { error: "Exit code 2\nno rule" })).toEqual({
      status: "failed",
      exitCode: 2,
      output: "no rule",
    });
    expect(await outcomeOf("PostToolUse", { toolResponse: { backgroundTaskId: "b" } })).toMatchObject({
      status: "running",
    });
  });
});

describe("read", () => {
  it.each([
    [["Read", { file_path: " a.ts" }], "view a.ts"],
    [["Grep", { pattern: "x", path: "src" }], "search src"],
    ["cat a.ts src/*.ts", "view a.ts, view src/b.ts"],
    ["sed -n '1,20p' a.ts", "view a.ts"],
    ["cd src && head -n 5 b.ts | nl", "view src/b.ts"],
    ["cat < a.ts", "view a.ts"],
    ["cat a.ts | grep one", "search a.ts"],
    ["grep -n one a.ts", "search a.ts"],
    ["cat a.ts | wc -l", "use a.ts"],
    ["x=$(cat a.ts)", "use a.ts"],
    ["cp a.ts z.ts", "use a.ts"],
    ["git diff main", ""],
    ["echo cat a.ts < /dev/null", ""],
  ])("%j", async (call, expected) => {
    const { root, actions } = project();
    const reads = await actions("read", call);
    expect(reads.map(({ purpose, path }) => `${purpose} ${relative(root, path)}`).join(", ")).toBe(expected);
  });

  it("afterwards starts where the line began, and leaves out what was not there", async () => {
    const { root, paths } = project();
    const after = (command, cwd) => paths("read", command, "PostToolUse", { cwd: join(root, cwd) });
    expect(await after("cat a.ts gone.ts && cd src/deep && cat c.ts", "src/deep")).toBe("a.ts src/deep/c.ts");
    expect(await after("cd src && cat b.ts", ".")).toBe("src/b.ts");
    expect(await after("cd ../src && cat b.ts", "src")).toBe("src/b.ts");
    expect(await after("cd .. && cat b.ts", "src")).toBe("src/b.ts");
    expect(await paths("read", ["Read", { file_path: "a.ts" }], "PostToolUseFailure")).toBe("");
  });
});

describe("write", () => {
  it.each([
    "cat > n.ts <<'EOF'\nconst a = `$x`;\n\\n\nEOF",
    "cat <<EOF > n.ts\nplain \\$x \\` \\\\ \\n\nEOF",
    "v=1; cat <<-EOF > n.ts\n\tv is $v\n\t\tEOF2\n\tEOF",
    "cat <<EOF | tee n.ts > /dev/null\nx\nEOF",
    "v=1; cat <<EOF > n.ts\n$v \\$x \\\\ \\n\nEOF",
    "tee -a a.ts <<< three",
    "echo a  'b\\nc' > n.ts",
    "echo -ne 'a\\tb\\n' > n.ts",
    "echo -n x | tee n.ts",
    "printf '%s=%d%%\\n' a 1 b 2 > n.ts",
    "printf 'a\\n' | cat > n.ts 2>&1",
    "echo a > n.ts; echo b >> n.ts && echo c >> n.ts",
    "echo three >> a.ts",
    "rm a.ts; echo new >> a.ts",
    "{ echo a; cat <<EOF\nb\nEOF\n} > n.ts",
    "bash -c 'cd src && echo x > ../n.ts'",
    ": > a.ts",
    "touch a.ts",
  ])("foresees what bash writes for %j", async (command) => {
    const { actions, bash } = project();
    const { path, content } = (await actions("write", command)).at(-1);
    bash(command);
    expect(content).toBe(readFileSync(path, "utf8"));
  });

  it.each([
    "date > n.ts",
    'echo "$(date)" > n.ts',
    "echo b a | tr ' ' '\\n' | sort > n.ts",
    "printf '%5s' a > n.ts",
    "while read x; do echo a; done > n.ts",
    "{ true && echo a || echo b; } > n.ts",
    "{ echo a; echo b; } | cat > n.ts",
    "ls | xargs echo > n.ts",
    "echo a 2> n.ts",
    "sed -i s/one/1/ a.ts",
    "cp a.ts n.ts",
  ])("claims no content for %j", async (command) => {
    expect(await project().actions("write", command)).toMatchObject([{ content: undefined, unknown: ["content"] }]);
  });

  it.each([
    ["rm a.ts", "-a.ts"],
    ["rm -rf src", "-src -src/b.ts -src/deep/c.ts"],
    ["mv a.ts src", "-a.ts src/a.ts"],
    ["mkdir lib && mv a.ts lib", "-a.ts lib/a.ts"],
    ["cp -r src/deep copy", "copy copy/c.ts"],
    ["cp -n a.ts src/b.ts", ""],
    ["find src -name '*.ts' -delete", "-src/…"],
    ["grep -rl b src | xargs sed -i s/b/c/", "src/…"],
    ["git checkout a.ts", "a.ts"],
    ["git checkout main", ""],
    ["rm $(which x)", "-/…"],
    [`node -e 'fs.writeFileSync("n.ts", "")'`, "n.ts"],
    ["make > /dev/null 2>&1", ""],
    [["NotebookEdit", { notebook_path: "n.ipynb", new_source: "" }], "n.ipynb"],
  ])("%j", async (call, expected) => {
    expect(await project().paths("write", call)).toBe(expected);
  });

  it("gives a file tool's texts without BOM or CR", async () => {
    const edit = ["Edit", { file_path: "crlf é.txt", old_string: "y", new_string: "z" }];
    expect(await project().actions("write", edit)).toMatchObject([
      { previousContent: "x\ny\n", content: "x\nz\n", partial: true, removed: false, unknown: [] },
    ]);
  });

  it("lists a huge folder only in part", async () => {
    const { root, actions } = project();
    for (let n = 0; n < 2100; n++) writeFileSync(join(root, "src", `${n}.ts`), "");
    const writes = await actions("write", "rm -r src");
    expect(writes.length).toBeLessThan(2010);
    expect(writes.map(({ path }) => path)).toContain(join(root, "src", "…"));
  });

  it("afterwards holds what the disk bears out", async () => {
    const { root, actions, paths, bash } = project();
    const command = "echo 1 > n.ts; sed -i s/1/2/ n.ts; rm a.ts; false && rm src/b.ts && echo > never.ts";
    expect(() => bash(command)).toThrow();
    expect(await paths("write", command, "PostToolUseFailure")).toBe("n.ts -a.ts");
    const [written] = await actions("write", command, "PostToolUseFailure");
    expect(written).toMatchObject({ content: "2\n", foreseen: true, unknown: ["previousContent"] });

    rmSync(join(root, "n.ts"));
    writeFileSync(join(root, "a.ts"), "new");
    const toolResponse = { type: "update", originalFile: "old" };
    expect(
      await actions("write", ["Write", { file_path: "a.ts", content: "new" }], "PostToolUse", { toolResponse }),
    ).toMatchObject([{ previousContent: "old", content: "new", unknown: [] }]);
  });

  it("afterwards is what a plugin detected, in the project", async () => {
    const detect = ({ cwd }) => [
      { path: join(cwd, "made.ts"), change: "created", content: "x\r\n", unattributed: true },
    ];
    const { actions } = project({ name: "detector", setup: (api) => api.detectWrites(detect) });
    expect(await actions("write", "./script > a.ts", "PostToolUse")).toMatchObject([
      { path: expect.stringMatching(/made\.ts$/), content: "x\n", foreseen: false, unknown: ["author"] },
    ]);
    expect(await actions("write", "ls", "PostToolUse")).toEqual([]);
  });
});

describe("a resident host that heard of a call before it ran", () => {
  it.each([
    ["cat a.ts made.ts missing.ts | head", {}],
    ["cat *.ts", {}],
    ["cd src && cat b.ts", {}],
    ["cd src && cat b.ts", { end: "src" }],
    ["cp a.ts made.ts", {}],
    ["cat a.ts", { run_in_background: true }],
  ])("gives the same actions after %s as a cold hook does: %j", async (command, { end = ".", ...more }) => {
    const projectRoot = project().root;
    const seen = [];
    const setup = (api) => {
      api.before("shell", () => {});
      api.after("shell", ({ sameCall }) => void seen.push(sameCall.map(({ event, ...action }) => action)));
    };
    const hosts = [true, false].map((isResident) => hostOf([{ name: "p", setup }], { projectRoot, isResident }));
    for (const send of hosts) await send("PreToolUse", { toolInput: { command } });
    writeFileSync(join(projectRoot, "made.ts"), "");
    for (const send of hosts)
      await send("PostToolUse", { toolInput: { command, ...more }, cwd: join(projectRoot, end) });
    expect(seen).toEqual([seen[1], expect.any(Array)]);
  });
});

describe("after a call", () => {
  it.each([
    ["touch n.ts; echo 1 >> n.ts", true],
    ["echo 1 > n.ts; touch n.ts", true],
    ["touch n.ts; ./script", false],
    ["echo 1 > n.ts; ./script >> n.ts", false],
    ["./script > n.ts; echo 1 >> n.ts", false],
  ])("%j has spelled its file out: %s", async (command, foreseen) => {
    const { actions, bash } = project();
    bash("echo 1 > n.ts");
    expect(await actions("write", command, "PostToolUse")).toMatchObject([{ foreseen }]);
  });

  it("a detected write keeps its place in the line, or else comes first", async () => {
    const detect = ({ cwd }) => ["a.ts", "made.ts"].map((name) => ({ path: join(cwd, name), change: "changed" }));
    const { root, actions } = project({ name: "detector", setup: (api) => api.detectWrites(detect) });
    const [{ sameCall }] = await actions("shell", "./script; sed -i s/a/b/ a.ts; make", "PostToolUse");
    const names = sameCall.slice(1).map(({ program, path }) => program ?? relative(root, path));
    expect(names).toEqual(["made.ts", "script", "sed", "a.ts", "make"]);
  });
});

it("calls a handler once for all of a call's writes, if it asks", async () => {
  const setup = (api) => api.before("write", { oncePerCall: true }, ({ path }) => block(path.slice(-1)));
  const { response } = await hostOf([{ name: "p", setup }])("PreToolUse", { toolInput: { command: "rm a b" } });
  expect(response.stderr).toBe("[p] a\n");
});

describe("shell", () => {
  it.each([
    ["ls -la 'a b' && pwd; echo done", true],
    ["cd src && git status --short && git branch -a", true],
    ["find . -name '*.ts' 2>/dev/null", true],
    ["ls | head", false],
    ["ls > list", false],
    ["echo $TOKEN", false],
    ["echo $(cat a.ts)", false],
    ["git status -sv", false],
    ["git status --verbose", false],
    ["git branch -D x", false],
    ["git diff", false],
    ["find . -delete", false],
    ["find . -exec cat '{}' +", false],
    ["find -files0-from a.ts", false],
    ["sudo ls", false],
    ["./ls", false],
  ])("knows whether %j only lists: %s", async (command, onlyLists) =>
    expect(await project().actions("shell", command)).toMatchObject([{ onlyLists }]),
  );

  const readOnly = async (command) => (await project().actions("shell", command))[0].readOnly;

  it.each([
    "ls -la | head",
    "cd src && grep -rn x . 2>/dev/null",
    "git -C src log --oneline",
    "sed -n '1,5p;/a/p' a.ts",
    "sed 's/a/b/g' a.ts",
    "find . -name '*.ts' -exec wc -l {} +",
    "for f in src/*; do cat $f; done",
    "awk '$1 > 5 {print $2}' a.ts",
    "awk -F: -v n=2 '{print $n}' a.ts",
    "bat -p a.ts",
    'rg --glob="$(cat list)" x',
    "LC_ALL=C sort a.ts",
    "GIT_PAGER=cat git log",
    "FILE=a.ts; cat $FILE",
    "git --no-pager -c color.ui=false -c core.quotePath=off diff",
    "git grep -c -eOK",
    "git stash list",
    "git -c diff.renames=false -c core.fsmonitor= -c diff.context=5 diff",
    "GIT_TRACE=1 git status",
    "for ENV in dev; do cat $ENV.yml; done",
  ])("knows that %j changes nothing", async (command) => expect(await readOnly(command)).toBe(true));

  it.each([
    "./scripts/test",
    "ls > list",
    "sed -ni p a.ts",
    "sed 's/a/b/w out' a.ts",
    "sort -o a.ts a.ts",
    "uniq a.ts b.ts",
    "find . -delete",
    "find . -exec rm {} +",
    `awk '{print > "out"}' a.ts`,
    `awk 'BEGIN { print "{}" > "out" }'`,
    `awk '{ print "x;" | "./fix" }' a.ts`,
    `awk '@include "x.awk"' a.ts`,
    "awk -E prog.awk a.ts",
    "awk -oout 1 a.ts",
    'awk "{ $(cat step) }" a.ts',
    'sed "s/a/$(cat to)/" a.ts',
    'sort "-$(cat flags)" a.ts',
    'find . -name x "-$(cat action)"',
    "bat --paging=always --pager ./fix a.ts",
    "git diff --output=x",
    "git stash list --output=x",
    "git grep -nO./fix x",
    "git -c diff.external=./fix diff",
    "git -C src -c core.fsmonitor=./fix status",
    "git --config-env=diff.external=FIX diff",
    "git --exec-path=bin status",
    "GIT_EXTERNAL_DIFF=./fix git diff",
    "env GIT_CONFIG_GLOBAL=./config git status",
    "PATH=./bin ls",
    'export PATH="./bin:$PATH" && cat a.ts',
    "BASH_ENV=./fix bash -c ls",
    "LD_PRELOAD=./fix.so cat a.ts",
    "rg --hostname-bin ./fix x",
    "tree -R -H . -L 1",
    "git branch -D x",
    "echo $(make)",
    "npx cat",
    "ls; if",
    "sed $(cat flags) a.ts",
  ])("takes %j for a possible change", async (command) => expect(await readOnly(command)).toBe(false));

  it("that is too large to work out is blocked by a guard that needs its actions", async () => {
    const guard = { name: "g", guard: true, setup: (api) => api.before("run", () => {}) };
    const toolInput = { command: `echo ${"$(".repeat(200)}x${")".repeat(200)}` };
    expect((await project(guard).send("PreToolUse", { toolInput })).response.stderr).toMatch(/nested .* Split it/);
    expect((await project().send("PreToolUse", { toolInput })).response.exitCode).toBe(0);
  });
});

it("runs no handler for a call with none of its actions, and gives each reason once", async () => {
  const send = hostOf([{ name: "p", setup: (api) => api.before("write", () => block("No.")) }]);
  expect((await send("PreToolUse", { toolInput: { command: "ls" } })).runs).toEqual([]);
  expect((await send("PreToolUse", { toolInput: { command: "rm a b" } })).response.stderr).toBe("[p] No.\n");
});

it("runs no handler for a write that was foreseen, if it asks", async () => {
  const setup = (api) => api.after("write", { where: { foreseen: false } }, ({ path }) => block(path.slice(-1)));
  const { send, bash } = project({ name: "p", setup });
  bash("touch x y");
  const after = (command) => send("PostToolUse", { toolInput: { command } });
  expect((await after("echo 1 > x")).runs.map(({ plugin }) => plugin)).not.toContain("p");
  expect((await after("echo 1 > x; date > y")).response.stderr).toBe("[p] y\n");
});

it("knows a home with a space in its name, and no key that looks like a path", async () => {
  const home = join(scratchFolder(), "my home");
  mkdirSync(home);
  const seen = [];
  const setup = (api) => api.before("run", ({ args }) => void seen.push(...args));
  const env = { HOME: home, KEY: "/c2VjcmV0+a2V5=" };
  const send = hostOf([{ name: "watcher", setup }], { projectRoot: scratchFolder(), env });
  await send("PreToolUse", { toolName: "Bash", toolInput: { command: 'cat ~/a "$HOME/b" "$KEY"' } });
  expect(seen).toEqual([`${home}/a`, `${home}/b`, "…"]);
});
