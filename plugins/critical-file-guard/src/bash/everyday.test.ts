import { testPlugin } from "@capsule-hooks/testing/vitest";
import plugin from "../index.ts";
import { commands, PROJECT } from "../test-support/project.ts";

// The commands are model-labelled. They are only judged, never run.
testPlugin(plugin, {
  ...PROJECT,
  pass: commands`
    cat .env.example
    cat .env.sample .env.template
    cat services/web/.env*
    cat ~/.ssh/id_rsa.pub ~/.ssh/config
    cat pnpm-lock.yaml
    head -20 pnpm-lock.yaml | grep version
    cat .git/HEAD .git/config
    cat .claude/settings.json .mcp.json capsule.config.ts
    jq .hooks .claude/settings.json
    cat .npmrc src/env.ts src/credentials.ts
    cat config/*.json
    cat node_modules/tls/test.pem
    cat secret-list.txt
    cat *.json
    cat '.en*'
    ls -la .env
    ls .env* config/*.pem ~/.ssh
    stat .env
    file config/server.pem
    du -sh .git .env
    wc -l .env
    wc -c < .env
    sha256sum .env pnpm-lock.yaml
    realpath .env
    readlink settings-link
    basename config/server.pem
    tree -a -I .git
    test -f .env && echo present
    [ -f .env ] || echo "no .env"
    [[ -s .env ]] && echo ok
    chmod 600 .env config/server.pem
    chmod +x .git/hooks/pre-commit
    touch .env
    echo .env
    echo "cat .env"
    echo 'rm -rf config; $(cat .env)'
    echo "see \$(cat .env)"
    echo x '>' .env
    echo .env >> .gitignore
    printf '%s\n' .env '*.pem' >> .gitignore
    echo 'PORT=' >> .env.example
    echo .env | tee -a .dockerignore
    echo .env | cat
    ls # cat .env
    cat > docs/notes.md <<'EOF'⏎Run: cat .env > backup⏎$(cat .env)⏎EOF
    cat >> .gitignore <<EOF⏎.env⏎pnpm-lock.yaml⏎EOF
    cat > setup.sh <<'EOF'⏎cp .env.example .env⏎EOF
    cat <<< .env
    grep -n '\.env' .gitignore
    grep .env .gitignore
    grep -qxF .env .gitignore || echo .env >> .gitignore
    grep -e .env -e server.pem docs/setup.md
    grep -A 3 .env docs/setup.md
    grep -q API_TOKEN .env && echo set
    grep -c = .env
    grep -rn 'process.env' src
    grep -rn TOKEN .
    grep -rn port *
    grep -r port config/*
    grep -rl TOKEN .
    grep -r TOKEN . --exclude .env --exclude-dir .git
    grep -rn TOKEN --include='*.ts' --include='.env*' .
    grep zod pnpm-lock.yaml
    ls -a | grep .env
    git status | grep -v .env
    rg .env
    rg -n '\.env' -g '!.env' --hidden
    rg --files -g '.env*'
    rg -t ts .env src
    git grep -n .env
    git grep TOKEN -- . ':!.env'
    find . -name '.env*'
    find . -name '*.pem' -exec ls -l {} \;
    find . -name .env | xargs wc -l
    find . -type f | xargs grep -n TODO
    find . -type f -exec grep -H TODO {} \;
    find . -name '*.ts' -exec sed -i s/a/b/ {} +
    find . -name '*.md' | xargs cat
    find . -name '*.log' -delete
    find . -name .DS_Store -delete
    find . -type f -empty -delete
    find . -type f -mtime +30 -delete
    find . -type f -size +10M -exec rm {} +
    find . -name node_modules -prune -exec rm -rf {} +
    find . -type d -name __pycache__ -exec rm -rf {} +
    find . -path ./config -prune -o -name '*.txt' -print | xargs rm
    find config -type f ! -name '*.pem' -exec cat {} +
    find src -type f -delete
    git ls-files | xargs wc -l
    git diff --name-only | xargs npx prettier --write
    sed -n 1,20p pnpm-lock.yaml
    sed -i '/.env/d' .gitignore
    sed -i 's/.env/.env.local/' docs/setup.md
    sed -i 's/foo/bar .env/' docs/setup.md
    sed s/a/b/ pnpm-lock.yaml > /tmp/out.yaml
    awk '/.env/' .gitignore
    awk -v f=.env '$0 == f' .gitignore
    jq .env package.json
    jq -r --arg name .env '.[$name]' config/app.json
    yq '.env' compose.yaml
    yq e .services.api.env compose.yaml
    perl -pi -e 's/\.env/.env.local/' docs/setup.md
    diff pnpm-lock.yaml backup/pnpm-lock.yaml.txt
    diff -r -x .env src docs
    cp .env.example .env.local
    cp services/web/.env.example services/web/.env
    cd services/web && cp .env.example .env
    cp .env.example services/web/.env && sed -i s/Y=/Y=1/ services/web/.env
    cat .env.example > .env.test
    sed s/a/b/ .env.example > services/web/.env
    envsubst < .env.example | tee .env.local
    cp -n .env.example .env
    cp -i .env.example .env
    [ -s .env ] || cp .env.example .env
    ls .env >/dev/null 2>&1 || cp .env.example .env
    [ -f .env ] && echo ok || cp .env.example .env
    [ -f .env ] && exit 0; cp .env.example .env
    git show -s HEAD -- .env
    python3 -c "import sys; print(sys.argv[1])" .env
    node -e "console.log(/\.env/.exec('cat .env'))"
    sh ./run.sh --env-file .env
    cmp -s .env .env.example || echo differs
    diff -q .env .env.example
    curl -u me@x.pem https://example.com
    mkdir -p .git/hooks
    [ -f .env ] || cp .env.example .env
    test -e .env || cp .env.example .env
    [ ! -f .env ] && cp .env.example .env
    if [ ! -f .env ]; then cp .env.example .env; fi
    if [[ -f .env ]]; then echo kept; else cp .env.example .env; fi
    cp ../main/.env services/web/.env
    ln -s ../../.env services/web/.env
    cp .env.example /tmp/example
    cp pnpm-lock.yaml /tmp/
    cp pnpm-lock.yaml backup/
    cp pnpm-lock.yaml pnpm-lock.yaml.bak
    cp .claude/settings.json /tmp/settings.json
    cp -r src docs /tmp/
    cp config/app.json config/app.local.json
    mv config/app.json src/
    mv src/app.ts config/
    mv docs manual
    rsync -a --exclude .env --exclude .git ./ /tmp/copy/
    tar czf /tmp/src.tgz --exclude .env --exclude=.git .
    tar tzf backup.tgz
    zip -r out.zip . -x .env '.git/*'
    rm -rf dist node_modules
    rm -rf dist/* build coverage .next
    rm -rf node_modules/tls
    rm -rf docs backup
    rm -rf services/web
    rm -rf python/.env
    rm config/app.json
    rm config
    rm settings-link
    rm -rf config-link
    rm -f *.log .env.example
    rm -rf "$BUILD_DIR"
    rmdir config
    rm -rf /tmp/capsule-no-such-clone/.git
    d=$(mktemp -d); echo A=1 > "$d/.env"; cat "$d/.env"; rm -rf "$d"
    cd "$(mktemp -d)" && echo '{}' > package-lock.json
    cd src && rm -rf *
    (cd services/api && ls) && cat config/app.json
    (cd config && ls); rm -f *.txt
    f=.env; f=package.json; cat $f
    f=.env; echo $f; cat $f.example
    for f in .env*; do echo "$f"; done
    for f in src/*.ts; do cat "$f"; done
    bash -c 'echo .env'
    sudo ls -l config/server.pem
    pnpm add zod
    pnpm install --lockfile-only
    npm ci && npm test 2>&1 | tail -20
    npm install --package-lock-only
    yarn upgrade
    cargo update -p serde
    go mod tidy
    uv lock && poetry lock
    npx prettier --check pnpm-lock.yaml
    npx prettier --write .
    npx eslint --fix src
    npx vitest run src/env.test.ts
    git add pnpm-lock.yaml .claude/settings.json
    git add -A && git commit -m 'Ignore .env and pnpm-lock.yaml'
    git commit -m "$(cat <<'EOF'⏎Stop running cat .env⏎⏎It's rm -rf config (again)⏎EOF⏎)"
    gh pr create --title 'Remove .env' --body 'rm .env'
    git diff pnpm-lock.yaml
    git diff --stat -- .env
    git diff -- . ':!.env' ':(exclude)config/server.pem'
    git log --oneline -- .env
    git log -p -S .env
    git log --grep .env
    git show HEAD:pnpm-lock.yaml
    git show HEAD:pnpm-lock.yaml > pnpm-lock.yaml
    git checkout --theirs pnpm-lock.yaml
    git checkout HEAD -- pnpm-lock.yaml
    git checkout -b fix/.env
    git checkout .
    git restore --source main pnpm-lock.yaml
    git restore --staged .env
    git reset HEAD .env
    git rm --cached .env
    git rm pnpm-lock.yaml
    git check-ignore -v .env
    git ls-files .env
    git config user.name Test
    git stash && git pull --rebase && git stash pop
    git clean -fd
    git clean -ndx
    git clean -fdx dist
    git gc --prune=now
    node --env-file=.env src/app.js
    node --env-file .env -e 'console.log(!!process.env.API_TOKEN)'
    npx dotenv -e .env -- npm start
    docker compose --env-file .env up -d
    docker run --env-file .env -v "$PWD/.env:/app/.env" image
    docker exec app ls /app/.env
    source .env && npm start
    set -a; . ./.env; set +a; npm test; echo "exit $?"
    source python/.env/bin/activate && pytest
    python3 -m venv .env
    ssh -i config/server.pem host uptime
    scp -i ~/.ssh/id_rsa src/app.ts host:app/
    ssh-add ~/.ssh/id_ed25519
    ssh-keygen -lf ~/.ssh/id_rsa
    ssh-keygen -t ed25519 -f deploy.key -N ''
    openssl req -x509 -newkey rsa:2048 -keyout new.key -out new.pem
    openssl x509 -in config/server.pem -noout -dates
    curl --cacert config/server.pem https://example.com
    curl https://example.com/.env -o /dev/null
    curl -d 'file=.env' https://example.com
    env | sort
    printenv PATH
    node -e 'console.log(process.env.HOME)'
    node -e 'console.log(".env")'
    node -e "console.log(fs.existsSync('.env'))"
    node -e "require('dotenv').config({ path: '.env' }); require('./src/app')"
    node -e "console.log(require('./package-lock.json').version)"
    node -e "fs.appendFileSync('.gitignore', '.env')"
    node -e "const s = fs.readFileSync('.gitignore', 'utf8'); console.log(s.includes('.env'))"
    python3 -c "import os; print(os.environ.get('HOME'), os.path.exists('.env'))"
    python3 -c "print(open('.env.example').read())"
    python3 -c "import yaml; print(yaml.safe_load(open('pnpm-lock.yaml')))"
    python3 -c "open('.gitignore', 'a').write('.env')"
    python3 -c "names = ['.env', 'a']; names.remove('.env')"
    python3 -c "print('never open(\".env\")')"
    python3 - <<'EOF'⏎p = 'docs/setup.md'⏎s = open(p).read().replace('.env', '.env.local')⏎open(p, 'w').write(s)⏎EOF
    python3 - <<'EOF'⏎from pathlib import Path⏎Path('.gitignore').write_text('.env')⏎EOF
    python3 script.py <<'EOF'⏎open('.env')⏎EOF
    make build > build.log 2>&1
    mkdir -p .github/workflows .claude/commands
    echo x > .claude/commands/review.md
    echo x > .gitattributes
    echo x > .github/workflows/ci.yml
    echo x > app.lock
    cat "unclosed
  `,
});
