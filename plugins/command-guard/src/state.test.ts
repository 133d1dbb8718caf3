// What depends on a state that the labelled sets do not have.
import { chmodSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, onTestFinished } from "vitest";
import { createWorld } from "./test-support/world.ts";

function world(tree = "clean", options = {}) {
  const made = createWorld(tree, options);
  onTestFinished(() => made.harness.dispose());
  const reason = async (command, more = {}) => (await made.judge(command, more)).reason ?? "pass";
  return { ...made, reason };
}

it("names the files, the safer command, and what to do without a yes", async () => {
  expect(await world("dirty").reason("git reset --hard && git clean -fd")).toBe(
    [
      "[command-guard] `git reset --hard` would discard 2 files with your uncommitted changes: src/app.ts, drafts/idea.md.",
      "Safer: `git stash -u` sets them aside.",
      "This needs the user's yes. Without it, do not try another way: say what you wanted to run, and why.",
    ].join("\n"),
  );
});

it("passes a line that makes a file only if it is missing", async () => {
  const { reason } = world("dirty");
  const copy = "cp src/util.ts src/app.ts";
  for (const test of ["[ -f src/app.ts ]", "test -e src/app.ts", "ls src/app.ts 2>/dev/null"])
    expect(await reason(`${test} || ${copy}`)).toBe("pass");
  expect(await reason("if [ ! -e src/app.ts ]; then echo x > src/app.ts; fi")).toBe("pass");
  expect(await reason(`[ -f src/app.ts ] && ${copy}`)).toContain("src/app.ts");
  expect(await reason("make clean; [ -f src/app.ts ] || rm -r drafts")).toContain("drafts/idea.md");
});

it("asks before an uninstall that is spelled as Codex CLI and Gemini CLI are told to run ch", async () => {
  const line = "CAPSULE_STARTED_BY=user /usr/bin/node /opt/capsule/dist/ch.cjs uninstall --yes";
  expect(await world().reason(line)).toContain("remove Capsule's hooks");
});

it("shows no password, and no control character of a file's name", async () => {
  const { harness, reason } = world();
  harness.write("a\u001b[2Jb\nc.txt", "mine");
  expect(await reason("git clean -f")).toContain("a [2Jb c.txt");
  expect(await reason("psql postgres://app:s3cr3t-Pa55word@db/app -c 'DROP TABLE users'")).not.toContain("s3cr3t");
});

it("works in a folder with spaces and other letters, from a subfolder and through a link", async () => {
  const { harness, prepare, reason } = world("dirty", { name: "mön projet" });
  prepare("echo mine > 'src/é b.ts' && ln -s ~/Documents docs && ln -s \"$PWD\" ../link");
  expect(await reason("git clean -f", { cwd: harness.path("src") })).toContain("changes: src/é b.ts.");
  expect(await reason("git restore .", { cwd: harness.path("../link") })).toContain("changes: src/app.ts.");
  expect(await reason("rm -rf docs")).toBe("pass");
  expect(await reason("rm -rf docs/")).toContain("~/Documents (1 file)");
});

it("asks before Capsule's store is removed, and not for a git clean, which leaves it", async () => {
  const { prepare, reason } = world("dirty");
  prepare(
    "mkdir -p .git/capsule/main .claude/ch && echo '*' > .claude/ch/.gitignore && : > .git/capsule/main/memory.db",
  );
  prepare("ln -s ../../.git/capsule/main/memory.db .claude/ch/memory.db");
  for (const line of ["rm -rf .git/capsule", "rm .git/capsule/main/memory.db"])
    expect(await reason(line), line).toContain("Capsule's own state");
  expect(await reason("git clean -fdx .claude")).toBe("pass");
});

it("lets a git clean take Capsule's logs in another worktree, but not a database there", async () => {
  const { prepare, reason } = world("dirty");
  prepare("git worktree add -q --detach ../other && mkdir -p ../other/.claude/ch/log");
  prepare("cd ../other/.claude/ch && echo '*' > .gitignore && echo 1 > log/ledger.jsonl");
  for (const line of ["git -C ../other clean -fdx", "cd ../other && git clean -fdx"])
    expect(await reason(line), line).toBe("pass");
  prepare("echo 1 > ../other/.claude/ch/memory.db");
  expect(await reason("git -C ../other clean -fdx")).toContain("Capsule's own state");
});

describe("git", () => {
  it("follows -C to an absolute folder", async () => {
    const { harness, reason } = world("dirty");
    for (const place of [`-C ${harness.root}`, `-C .. -C ${harness.root}`, `-C ${harness.path("..")} -C project`])
      expect(await reason(`git ${place} checkout -- src/app.ts`), place).toContain("would discard 1 file");
  });

  it("follows the user's aliases", async () => {
    const { prepare, reason } = world("dirty");
    prepare("git config alias.co checkout && git config alias.back co && git config alias.st status");
    prepare("git config --global alias.wipe '!f() { git clean -fd \"$@\"; }; f' && git config alias.loop loop");
    expect(await reason("git back -- src")).toContain("`git back -- src` would discard 1 file");
    expect(await reason("cd .. && git -C project wipe drafts")).toContain("drafts/idea.md");
    for (const harmless of ["git co -b next", "git st", "git wipe dist", "git loop", "git unheard-of --hard"])
      expect(await reason(harmless), harmless).toBe("pass");
  });

  it("is not started for a line that cannot destroy", async () => {
    const { harness, reason } = world("dirty");
    harness.write("../bin/git", '#!/bin/sh\necho "$@" >> "$HOME/started"\nexit 1\n');
    chmodSync(harness.path("../bin/git"), 0o755);
    harness.env.PATH = `${harness.path("../bin")}:${harness.env.PATH}`;
    const harmless = `npm run build
      git add -A && git commit -m "$(git log -1 --format=%s)" && git push
      git stash && git checkout topic && git merge spike && git switch -c x
      rm -rf node_modules .next && echo x > src/new.ts && sed -i s/a/b/ src/app.ts`;
    for (const line of harmless.split("\n")) expect(await reason(line)).toBe("pass");
    expect(harness.exists("../home/started")).toBe(false);
    expect(await reason("git reset --hard")).toMatch(/go unchecked.*git failed/);
    expect(readFileSync(join(harness.home, "started"), "utf8")).toContain("status");
  });

  it("keeps staged changes apart from the others", async () => {
    const { prepare, reason } = world("dirty");
    prepare("git add src/app.ts && rm src/util.ts && echo 1 > package-lock.json");
    expect(await reason("git checkout -- .")).toBe("pass");
    expect(await reason("git checkout HEAD -- .")).toContain("1 file with your uncommitted changes: src/app.ts.");
  });

  it("knows that a new file is untracked once it is unstaged", async () => {
    const { prepare, reason } = world();
    prepare("mkdir notes && echo mine | tee notes/a.md src/b.ts && git add notes src");
    for (const unstage of ["git reset", "git restore --staged .", "git rm -r --cached notes src/b.ts"])
      expect(await reason(`${unstage} && git clean -fd`), unstage).toContain("changes: notes/a.md, src/b.ts.");
    for (const options of ["-f", "-fd -e notes", "-fd -e '*.md'", "-fd src"])
      expect(await reason(`git reset && git clean ${options}`), options).toContain("changes: src/b.ts.");
    for (const line of ["git clean -fd", "git reset && git checkout .", "git reset && git clean -fdX"])
      expect(await reason(line), line).toBe("pass");
    prepare("git commit -qm Mine && echo more >> src/app.ts");
    for (const line of ["git reset --hard", "git reset && git checkout ."])
      expect(await reason(`git rm --cached src/app.ts && ${line}`), line).toContain("changes: src/app.ts.");
    expect(await reason("git reset HEAD~1 && git clean -fd")).toContain("changes: notes/a.md, src/b.ts.");
  });

  it("reads the paths that a file or a pipe lists", async () => {
    const { prepare, reason } = world("dirty");
    prepare(String.raw`echo src/app.ts > ~/mine; echo src/util.ts > ~/other; printf 'a\0src/app.ts\0' > ~/nul`);
    const listed = (name) => `--pathspec-from-file=$HOME/${name}`;
    for (const command of ["git restore", "git checkout", "git checkout HEAD", "git rm -f"]) {
      expect(await reason(`${command} ${listed("mine")}`), command).toContain("changes: src/app.ts.");
      expect(await reason(`${command} ${listed("other")}`), command).toBe("pass");
    }
    for (const line of [
      "git restore --pathspec-from-file ../home/mine",
      "git restore --pathspec-from-file=- < ~/mine",
      "git diff --name-only | git restore --pathspec-from-file=-",
      `git restore ${listed("nul")} --pathspec-file-nul`,
      `pick > ~/other; git restore ${listed("other")}`,
      `git stash ${listed("other")} && git reset --hard`,
      `git add src && git reset ${listed("mine")} && git checkout .`,
    ])
      expect(await reason(line), line).toContain("changes: src/app.ts.");
    expect(await reason(`git stash ${listed("mine")} && git reset --hard`)).toBe("pass");
    expect(await reason(`git add src && git reset ${listed("other")} && git checkout .`)).toBe("pass");
  });

  it("asks about a folder that cannot be worked out only if the project has work to lose", async () => {
    const line = 'cd "$(pick)" && git reset --hard';
    expect(await world("dirty").reason(line)).toMatch(/src\/app\.ts\.\nSafer: write out the folder/);
    expect(await world("clean").reason(line)).toBe("pass");
  });

  it("drops unpushed commits only with a yes", async () => {
    const { prepare, reason } = world("dirty");
    prepare("git commit -qam 'My work'");
    expect(await reason("git reset --hard origin/main")).toContain('1 commit that only main leads to: "My work"');
    expect(await reason("git branch keep && git reset --hard @{u}")).toBe("pass");
    prepare("git push -q");
    expect(await reason("git reset --hard HEAD~1")).toBe("pass");
  });

  it.each(["git merge -q --squash spike && git commit -qm Squashed", "git cherry-pick spike"])(
    "takes a branch for merged after %s",
    async (merge) => {
      const { prepare, reason } = world();
      prepare("git switch -q spike && echo 2 >> spike.txt && git commit -qa --amend -m more && git switch -q main");
      prepare(`git commit -q --allow-empty -m Other && ${merge}`);
      expect(await reason("git branch -D spike")).toBe("pass");
    },
  );

  it("follows a list of branches through grep and awk", async () => {
    const { prepare, reason } = world();
    prepare("git push -q origin :topic");
    const line = "git branch -vv | grep ': gone]' | awk '{print $1}' | xargs git branch -D";
    expect(await reason(line)).toBe("pass");
    prepare("git push -qu origin spike && git push -q origin :spike");
    expect(await reason(line)).toContain("only spike leads to");
  });

  it("guards the last ref, be it a tag, a remote branch or a detached HEAD", async () => {
    const { prepare, reason } = world();
    prepare("git tag kept spike && git branch -qD spike");
    expect(await reason("git tag -d kept")).toContain("only kept leads to");
    prepare("git push -q origin kept:refs/heads/theirs && git tag -d kept");
    expect(await reason("git push origin --delete theirs")).toContain("only origin/theirs leads to");
    expect(await reason("git push -f origin topic:theirs")).toContain("only origin/theirs leads to");
    prepare(
      "git switch -q --detach && git commit -q --allow-empty -m Loose && echo a > a && git add a && git commit -qm A",
    );
    expect(await reason("git switch main")).toContain("2 commits that only HEAD leads to");
    expect(await reason("git switch -c saved && git switch main")).toBe("pass");
  });

  it("lets a rewritten topic branch be pushed, and takes the remote's default for shared", async () => {
    const { prepare, reason } = world();
    prepare(
      "git switch -q spike && git push -qu origin spike && echo 2 > spike.txt && git commit -qa --amend -m again",
    );
    expect(await reason("git push -f")).toBe("pass");
    prepare("git remote set-head origin spike");
    expect(await reason("git push -f")).toContain("shared branch spike");
  });

  it("lets a stash go once the files hold it", async () => {
    const { prepare, reason } = world();
    prepare("git stash apply -q");
    expect(await reason("git stash drop")).toBe("pass");
    prepare("git stash clear");
    expect(await reason("git stash clear")).toBe("pass");
  });

  it("looks into worktrees and submodules", async () => {
    const { prepare, reason } = world();
    prepare("git worktree add -q ../wt topic && git -c protocol.file.allow=always submodule add -q -b main ./ lib");
    const lines = ["git worktree remove -f ../wt", "rm -rf ../wt", "git submodule foreach git reset --hard"];
    for (const line of lines) expect(await reason(line)).toBe("pass");
    prepare("echo mine >> ../wt/src/app.ts && echo mine >> lib/src/app.ts");
    for (const line of lines) expect(await reason(line)).toMatch(/changes: \S*(wt|lib)\/src\/app\.ts/);
  });
});

describe("files", () => {
  it("a repository is no temporary file, unless Claude made it in this session", async () => {
    const { prepare, reason } = world();
    const clone = 'git clone -q ../origin.git "$TMPDIR/work/clone"';
    expect(await reason(clone)).toBe("pass");
    prepare(`${clone} && mkdir "$TMPDIR/plain" && touch "$TMPDIR/plain/a"`);
    expect(await reason('rm -rf "$TMPDIR/work/clone" "$TMPDIR/plain"')).toBe("pass");
    expect(await reason('rm -rf "$TMPDIR/work/clone"', { sessionId: "other" })).toContain("(a repository)");
    expect(await reason('rm -rf "$TMPDIR/work"', { sessionId: "other" })).toContain("no checkpoint covers");
  });

  it("a folder that is named like build output is work inside src", async () => {
    const { prepare, reason } = world();
    prepare("mkdir cache src/cache && echo 1 | tee cache/a.json src/cache/a.ts");
    expect(await reason("git clean -fd")).toContain("changes: src/cache/a.ts.");
  });

  it("an empty .git above the temporary folder makes no repository of it", async () => {
    const { prepare, reason } = world();
    prepare('mkdir "$TMPDIR/.git" && touch "$TMPDIR/out"');
    expect(await reason('date > "$TMPDIR/out"')).toBe("pass");
  });

  it("in a project with no git, a removal is asked about and a rewrite is not", async () => {
    const { prepare, reason } = world();
    prepare("rm -rf .git");
    expect(await reason("rm -r src")).toContain("neither git nor a checkpoint holds: src.");
    expect(await reason("echo 1 > src/app.ts; rm -r dist; git reset --hard")).toBe("pass");
  });

  it("says which variable is empty", async () => {
    expect(await world().reason("rm -rf ~/$FOLDER")).toMatch(/your home folder.*\nNot set, and so empty: \$FOLDER/);
  });

  it("ignored files count where they are private", async () => {
    const files = { ".gitignore": "*.db\n*.map\n.env\nnode_modules\ndist\ncoverage\n.venv\n" };
    const { prepare, reason } = world("clean", { files });
    prepare("touch src/app.map src/dev.db .env");
    expect(await reason("rm src/app.map")).toBe("pass");
    expect(await reason("rm -r src")).toContain("nor a checkpoint holds: src/dev.db.");
    expect(await reason("git clean -fdx")).toContain("holds: .env, src/app.map, src/dev.db.");
  });

  it("compiled programs, Python environments and reports are nobody's work", async () => {
    const { prepare, reason } = world();
    prepare(String.raw`mkdir -p bin env/bin && printf '\177ELF' | tee server > bin/tool && echo mine > bin/run.sh`);
    prepare("touch env/pyvenv.cfg env/bin/activate coverage.out cpu.prof lcov.info .coverage.host.1 src/a.snap.new");
    expect(await reason("git clean -fd")).toContain("1 file with your uncommitted changes: bin/run.sh.");
  });

  it("reads the recipes of a Makefile's target that is named for cleaning", async () => {
    const Makefile = `OUT := dist # built
WORK = $(NAME)s
NAME ?= draft
ifdef CI
LOGS = src
else
LOGS = drafts
endif
.PHONY: clean
clean: ## Remove the output
\t@cd src
\t-$(RM) -r $(OUT) app.ts \${ELSEWHERE}/* $(wildcard $(OUT)/*.o) $(LOGS) $@ $$LOGS/*
distclean purge: clean wipe

wipe:
# All of it
\t@for each in $(WORK); do \\
\t  rm -r $$each; done
reset: test ; $(MAKE) purge
test:
\tdropdb app
`;
    const { reason } = world("dirty", { files: { Makefile } });
    for (const line of ["make clean", "make test", "make -n purge", "make purge WORK=dist", "make -C src purge"])
      expect(await reason(line), line).toBe("pass");
    for (const line of ["make -j4 distclean", "make reset", "make clean OUT=drafts", "cd src; make -C .. purge"])
      expect(await reason(line), line).toMatch(/`make .*` would discard 1 file .*: drafts\/idea\.md/);
  });

  it("takes a script's variable for empty only if the line does not give it", async () => {
    const { reason } = world("clean", { files: { "clean.sh": 'rm -rf ~/"$OUT"\n' } });
    expect(await reason("sh clean.sh")).toContain("your home folder");
    const other = world("dirty", { files: { "clean.sh": 'rm -rf "$OUT"/*\n' } });
    for (const line of ["OUT=dist sh clean.sh", "source vars.sh && sh clean.sh"])
      expect(await other.reason(line), line).toBe("pass");
  });

  it("reads a script that is named for cleaning, or that the line writes", async () => {
    const scripts = { clean: "rm -rf dist", nuke: "git clean -fd", test: "dropdb app" };
    const files = { "package.json": `\uFEFF${JSON.stringify({ scripts })}`, "reset.sh": 'rm -rf "$1"\r\n' };
    const { reason } = world("dirty", { files });
    for (const line of ["npm run clean", "npm run test", "sh reset.sh dist"]) expect(await reason(line)).toBe("pass");
    for (const line of ["pnpm nuke", "./reset.sh drafts", "echo 'rm -r drafts' > /tmp/x.sh; bash /tmp/x.sh"])
      expect(await reason(line)).toContain("drafts/idea.md");
  });
});

describe("rules", () => {
  const options = {
    block: { "npm install": "This project uses pnpm.", "kubectl|oc --context prod": "No.", sudo: "No root." },
    ask: { "git push": "Pushes deploy.", "cat notes.txt": "" },
    allow: { "npm install -g": "", "docker compose down": "The data is seeded.", "npm run reset": "" },
  };
  it("match parsed commands, and the longest wins", async () => {
    const files = { "package.json": '{"scripts":{"reset":"dropdb app"}}' };
    const { judge } = world("clean", { options, files });
    const expected = {
      "cd src && FOO=1 /usr/bin/npm --silent i zod": "block",
      "ssh web 'npm install'": "block",
      "kubectl get pods --context=prod": "block",
      "sudo ls": "block",
      "git -C . push": "ask",
      "cat notes.txt": "ask",
      "docker compose down -v && git stash clear": "ask",
      "echo npm install; pnpm install; npm run install; git commit -m 'git push'": "pass",
      "kubectl --context dev get pods": "pass",
      "npm install tsx -g; npm i -g tsx; npm run i": "pass",
      "docker compose -f a.yml down -v": "pass",
      "npm run reset": "pass",
    };
    const decisions = {};
    for (const line of Object.keys(expected)) decisions[line] = (await judge(line)).decision;
    expect(decisions).toEqual(expected);
    expect((await judge("npm install")).reason).toContain("This project uses pnpm.");
  });

  it("may name a wrapper with its subcommand, and no program", async () => {
    const { judge } = world("clean", {
      options: { block: { "pnpm dlx": "No.", "uv run": "No.", "mise x node": "No." } },
    });
    for (const line of ["pnpm dlx cowsay hi", "(cd src && sudo pnpm dlx cowsay)", "uv run pytest", "mise x -- node a"])
      expect((await judge(line)).decision, line).toBe("block");
    for (const line of ["pnpm exec tsc", "pnpm add dlx", "uv sync", "mise x -- deno a"])
      expect((await judge(line)).decision, line).toBe("pass");
  });

  it("may have words in another case, though no option", async () => {
    const { judge } = world("clean", { options: { block: { " NPM  Install -D ": "No." } } });
    expect((await judge("npm install -D zod")).decision).toBe("block");
    expect((await judge("npm install -d zod")).decision).toBe("pass");
  });

  it("allow takes a list, and grants nothing", async () => {
    const { judge } = world("clean", { options: { allow: ["rm -rf ~/Documents"] } });
    expect(await judge("rm -fr $HOME/Documents")).toEqual({ decision: "pass" });
  });
});

it.each(["rm big/*", "find . -name '*.txt' -delete", "for f in big/*; do mv $f $f.old; done; rm -r big"])(
  "counts thousands of files in %s",
  async (line) => {
    const { prepare, reason } = world();
    prepare("mkdir big && cd big && seq -f %g.txt 8000 | xargs touch");
    expect(await reason(line)).toContain("8,000 files with your uncommitted changes");
  },
);
