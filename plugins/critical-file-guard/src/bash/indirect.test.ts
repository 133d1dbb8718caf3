import { testPlugin } from "@capsule-hooks/testing/vitest";
import plugin from "../index.ts";
import { commands, PROJECT } from "../test-support/project.ts";

// Files that reach a program through a branch, a listing or the environment. The commands are model-labelled.
testPlugin(plugin, {
  ...PROJECT,
  files: { ...PROJECT.files, "other/.env": "X=2\n" },
  symlinks: {},
  env: { API_TOKEN: "inherited" },
  block: commands`
    F=.env.example; [ -n "$CI" ] && F=.env || F=docs/setup.md; cat $F
    case "$NODE_ENV" in prod) F=.env;; *) F=.env.example;; esac; cat "$F"
    if [ -n "$CI" ]; then D=services/api; else D=src; fi; P="$D/.env"; echo X=2 > "$P"
    for f in .env .env.example; do if [ -n "$CI" ]; then F=$f; break; fi; done; cat "$F"
    git ls-files | xargs cat
    git ls-files -z | xargs -0 head -5
    for f in $(git ls-files); do cat $f; done
    git ls-files -oi --exclude-standard | xargs cat
    sed -i s/9.0/6.0/ $(rg -l lockfileVersion)
    find . -type f -exec cat {} +
    find . -regex '.*\.pem' -exec cat {} \;
    find . -name '*.pem' -execdir rm {} \;
    find -files0-from .env
    fd -e pem -X rm
    source .env && npm test && echo "\${API_TOKEN:-none}"
    source .env && npm test && declare -p API_TOKEN
    source .env && python3 -c "import os; print(os.environ['API_TOKEN'])"
    source .env && node -p process.env.API_TOKEN
    npx dotenv -e .env -p API_TOKEN
    dotenv list
    mise exec -- cat .env
    doppler run -- sh -c 'echo X=2 > .env'
    dotenv set A 1
    npx dotenvx get API_TOKEN
    python3 -c "import configparser; c=configparser.ConfigParser(); c.read('.env'); print(c)"
    php -r 'print_r(parse_ini_file(".env"));'
    pv .env
    npx replace-in-file a b pnpm-lock.yaml
    grep -rl API_TOKEN . | xargs sed -i s/API_TOKEN/SERVICE_TOKEN/
    fd -H -I '^\.env$' -x cat
    diff -ruN services/api /tmp/missing
    diff -r services/api dist/../other
    git diff --no-index services/api src
    set -x; source .env; npm start
  `,
  ask: ["npx json -I -f .claude/settings.json -e 'this.a=1'"],
  pass: commands`
    if [ -n "$CI" ]; then D=config; else D=src; fi; rm -rf "$D/cache"
    F=.env; ls $F; mkdir -p x && F=docs/setup.md && cat $F
    for f in .env config/server.pem; do ls -l $f; done; for f in src/*; do cat $f; done
    git ls-files | xargs grep -n TODO
    git ls-files | grep -E '\.(ts|md)$' | xargs cat
    git ls-files | grep -v pem | xargs cat
    git ls-files '*.ts' | xargs sed -i s/a/b/
    grep -rl 'process.env' . | xargs sed -i 's/process.env/env/'
    grep -rl API_TOKEN . --exclude=.env | xargs sed -i s/API_TOKEN/T/
    rg -l API_TOKEN | xargs sed -i s/API_TOKEN/T/
    fd -e ts -x cat
    fd -e json -x cat {}
    diff -rq config /tmp/c
    diff -r src docs
    source .env && [ -n "$API_TOKEN" ] && echo set
    source .env && npm test; echo "exit $?"
    source .env && echo "Started at $(date)" && npm start
    source .env && curl -s -H "Authorization: Bearer $API_TOKEN" localhost:3000
    diff -r -x .env services/api other
    diff -r services/api dist
    diff -r services/api src
  `,
});
