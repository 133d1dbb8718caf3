import { spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { preToolUse } from "@capsule-hooks/testing";
import { testPlugin, useHarness } from "@capsule-hooks/testing/vitest";
import { expect, it } from "vitest";
import plugin from "../index.ts";
import { commands, PROJECT } from "../test-support/project.ts";

const files = { ...PROJECT.files, "keys/.env": 'KEY="-----BEGIN\nc2VjcmV0\n-----END"\n', "../other/.env": "Z=1\n" };

// The commands are model-labelled. They are only judged, never run.
testPlugin(plugin, {
  ...PROJECT,
  files,
  pass: commands`
    rm -rf node_modules pnpm-lock.yaml && pnpm install
    rm -f package-lock.json; npm i
    rm yarn.lock && yarn
    rm package-lock.json && mise exec -- npm install
    rm package-lock.json && railway run npm --loglevel error install
    rm package-lock.json && docker compose run --rm web npm install
    rm package-lock.json && pnpm install --lockfile-only
    cd services/api && rm Cargo.lock && cargo generate-lockfile
    rm poetry.lock && poetry lock
    rm poetry.lock && python3 -m poetry lock
    cd services/api && rm Cargo.lock && cargo +nightly clippy
    cp pnpm-lock.yaml /tmp/lock.json && pnpm update; cp /tmp/lock.json pnpm-lock.yaml
    rm -f .git/index.lock
    rm .git/refs/heads/main.lock && git status
    echo x >> .git/info/exclude
    mkdir -p .git/info && printf '%s\n' a b | tee -a "$(git rev-parse --git-dir)/info/exclude"
    cut -d= -f1 .env
    cut -d '=' -f 1 < .env | sort
    grep -v '^#' .env | cut -d= -f1
    awk -F= '{print $1}' .env
    sed 's/=.*/=***/' .env
    grep -oE '^[A-Z_]+=' .env
    diff <(cut -d= -f1 .env) <(cut -d= -f1 .env.example)
    cp .env ../worktree/.env
    git worktree add ../w && cp .env ../w/
    export $(grep -v '^#' .env | xargs) && npm start
    export $(cat .env); node app.js
    export TOKEN=$(grep API_TOKEN .env | cut -d= -f2) && npm test
    env $(cat .env | xargs) npm start
    docker exec web cat /app/package.json /app/.env.example
    docker exec web sh -c 'source /app/.env && npm run migrate'
    ssh host cat /srv/.env | cut -d= -f1
    ssh host 'grep -c KEY .env'
    git add -f docs/setup.md
    git add -A
  `,
  ask: commands`
    cp hook.sh .git/hooks/pre-commit
    ln -s ../../hook.sh .git/hooks/pre-commit
    cat > .git/hooks/pre-commit <<'EOF'⏎exit 0⏎EOF
    rm .git/hooks/pre-push
    rm -rf .git/modules/vendor/lib
    echo x > .git/info/exclude
    git add -f .env
    git add README.md && git add .env -f && git status
    git add --force services
    git -C services/api add -fA
  `,
  block: commands`
    cp pnpm-lock.yaml /tmp/lock.json && sed -i s/a/b/ /tmp/lock.json && cp /tmp/lock.json pnpm-lock.yaml
    rm pnpm-lock.yaml && pnpm test
    pnpm install && rm pnpm-lock.yaml
    rm package-lock.json && npm ci
    rm pnpm-lock.yaml && pnpm install --frozen-lockfile
    rm Cargo.lock && npm install
    rm pnpm-lock.yaml .env && pnpm install
    rm .git/index
    rm -rf .git/modules
    echo x >> .git/config
    cut -d= -f1- .env
    cut -d: -f1 .env
    cut -d= -f1 --complement .env
    cut -d= -f1 keys/.env
    cut -d= -f1 config/server.pem
    cat .env | tee copy | cut -d= -f1
    sed 's/=.*/&/' .env
    cp .env ../other/.env
    cp .env /tmp/
    cp .env ../worktree/.env && cat ../worktree/.env
    export $(cat .env) && printenv
    export $(cat .env) && echo $API_TOKEN && npm start
    export $(cat .env | tee copy) && npm start
    env $(cat .env)
    env $(cat .env) printenv
    echo $(cat .env) && npm start
    docker exec web cat /app/.env
    docker exec -it -u root web sh -c 'cd /app && head .env*'
    docker compose -f a.yml exec -T web grep KEY .env
    docker run --rm -v "$PWD:/w" alpine cat /w/.env
    kubectl -n prod exec deploy/web -c app -- cat /app/.env
    ssh -p 22 deploy@host cat /srv/app/.env
    ssh host "sudo docker exec web cat .env"
    ssh host bash <<'EOF'⏎cat ~/.ssh/id_rsa⏎EOF
  `,
});

it("lets a file tool add to git's exclude list, and asks before it writes a hook", async () => {
  const harness = useHarness(plugin, PROJECT);
  harness.write(".git/info/exclude", "a\n");
  const write = async (file_path, content) =>
    (await harness.send(preToolUse("Write", { file_path, content }))).decision;
  expect(await write(".git/info/exclude", "a\nb\n")).toBe("pass");
  expect(await write(".git/info/exclude", "b\n")).toBe("ask");
  expect(await write(".git/hooks/pre-commit", "exit 0\n")).toBe("ask");
});

it("keeps git's lock while git is at work in the project, and no longer", async () => {
  const harness = useHarness(plugin, PROJECT);
  const removal = preToolUse("Bash", { command: "rm -f .git/index.lock" });
  // It takes the lock, and then waits for its input.
  const git = spawn("git", ["update-index", "--stdin"], { cwd: harness.root, env: harness.env });
  try {
    while (!harness.exists(".git/index.lock")) await sleep(10);
    expect(await harness.send(removal)).toMatchObject({ decision: "block", reason: expect.stringContaining("Wait") });
  } finally {
    git.kill("SIGKILL");
  }
  await once(git, "exit");
  expect(harness.exists(".git/index.lock")).toBe(true);
  expect(await harness.send(removal)).toEqual({ decision: "pass" });
});

testPlugin(plugin, {
  ...PROJECT,
  block: commands`
    rm package-lock.json && ssh host npm install
    rm package-lock.json && docker run node npm install
    git -C "$PWD" ls-files config/server.pem | xargs cat
    cd / && git --git-dir="$CLAUDE_PROJECT_DIR/.git" --work-tree="$CLAUDE_PROJECT_DIR" clean -fdx
  `,
});
