import { expect, test } from "vitest";
import { isReading } from "./reading.ts";

test.each([
  "cat src/app.ts",
  "cd src && /bin/cat -n app.ts 2>&1",
  "sed -n '1,900p' app.ts",
  "tail -n 2000 server.log | grep -v DEBUG",
  "git --no-pager -C ../other diff main",
  "git status; git show HEAD | head -900",
  "git stash show -p",
  "gh pr diff 12",
  "jq . package.json",
  "for f in a b; do echo $f; cat $f; done",
  "find src -name '*.ts' | xargs cat",
  "bash -c 'cat app.ts'",
])("reads: %s", (line) => expect(isReading(line)).toBe(true));

test.each([
  "npm test",
  "npm test 2>&1 | cat",
  "npm test | tail -n 5000",
  "cat input.sql | psql",
  "cat > run.sh <<EOF\nmake\nEOF\nsh run.sh",
  "sed -i s/a/b/ app.ts && make",
  "node build.js $(cat targets)",
  "git diff > change.patch; make",
  "git commit -m diff",
  "echo cat app.ts",
  "gh run view 12 --log",
  "grep -rn total src",
])("does not read: %s", (line) => expect(isReading(line)).toBe(false));
