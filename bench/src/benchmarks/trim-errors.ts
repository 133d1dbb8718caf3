import { fileURLToPath } from "node:url";
import { stripVTControlCharacters } from "node:util";
import { createProject, postToolUse } from "@capsule-hooks/testing";
import type { Section } from "../report.ts";

interface Run {
  name: string;
  files: Record<string, string>;
  command: string;
  /** The lines in which this program reports a failure, by its own format. */
  errors: RegExp;
}

const BIN = fileURLToPath(new URL("../../../node_modules/.bin", import.meta.url));

/** A line for each of 400 cases, of which every 50th is broken. */
const cases = (line: (n: number, broken: boolean) => string): string =>
  Array.from({ length: 400 }, (_, n) => line(n, n % 50 === 25)).join("\n");

const noise = (word: string): string =>
  `node -e "for (let n = 0; n < 500; n++) console.log('${word} module', n, 'of the shop')"`;

const RUNS: Run[] = [
  {
    name: "vitest",
    files: {
      "a.test.js": cases(
        (n, broken) => `test("reports an error for order ${n}", () => expect(${n}).toBe(${broken ? -n : n}));`,
      ),
    },
    command: `"${BIN}/vitest" run --globals --reporter=verbose`,
    errors: /^\s*(?:×|FAIL|AssertionError)/,
  },
  {
    name: "tsc, a few errors",
    files: { "a.ts": cases((n, broken) => `export const v${n}: number = ${broken ? '"text"' : n};`) },
    command: `"${BIN}/tsc" --noEmit --pretty false --explainFiles --lib esnext,dom a.ts`,
    errors: /error TS\d+/,
  },
  {
    name: "tsc, a flood",
    files: { "a.ts": cases((n) => `export const v${n} = missing${n};`) },
    command: `"${BIN}/tsc" --noEmit --pretty false a.ts`,
    errors: /error TS\d+/,
  },
  {
    name: "npm, one workspace fails",
    files: {
      "package.json": JSON.stringify({ workspaces: ["a", "b", "c"] }),
      ...Object.fromEntries(
        Object.entries({ a: noise("built"), b: "node missing.js", c: noise("packed") }).map(([name, build]) => [
          `${name}/package.json`,
          JSON.stringify({ name, scripts: { build } }),
        ]),
      ),
    },
    command: "npm run build --workspaces --offline --no-update-notifier",
    errors: /^npm (?:error|ERR!) |^Error: /,
  },
  {
    name: "node --test",
    files: {
      "a.js": cases(
        (n, broken) =>
          `require("node:test")("order ${n}", () => { ${broken ? `throw new Error("no stock of ${n}");` : ""} });`,
      ),
    },
    command: "node --test-reporter=tap a.js",
    errors: /^not ok|^\s+error: /,
  },
  {
    name: "gcc, errors among warnings",
    files: { "a.c": cases((n, broken) => `int f${n}(void) { int unused; return ${broken ? `missing${n}` : n}; }`) },
    command: "gcc -Wall -fsyntax-only a.c",
    errors: /: error: /,
  },
  {
    name: "pytest",
    files: { "test_a.py": cases((n, broken) => `def test_error_${n}(): assert ${n} == ${broken ? -n : n}`) },
    command: "pytest -v",
    errors: /FAILED|^E {2}/,
  },
];

async function measure({ name, files, command, errors }: Run): Promise<(string | number)[]> {
  const project = createProject({ files });
  try {
    const { stdout, exitCode } = await project.run("sh", ["-c", `${command} 2>&1`]);
    if (exitCode === 127) return [name, "not installed", "", "", "", ""];
    const { json } = await project.hook(postToolUse("Bash", { command }, { stdout, stderr: "" }), {
      plugins: ["context-cache"],
    });
    const digest = (json.hookSpecificOutput?.updatedToolOutput as { stdout: string } | undefined)?.stdout;
    if (!digest) throw new Error(`The output of ${name} was not trimmed: ${stdout.slice(0, 500)}`);
    const plain = stripVTControlCharacters(stdout);
    const lines = new Set(plain.split("\n").flatMap((line) => (errors.test(line) ? line.trim() : [])));
    const keptIn = (text: string): number => [...lines].filter((line) => text.includes(line)).length;
    return [
      name,
      stdout.length,
      digest.length,
      lines.size,
      keptIn(digest),
      keptIn(plain.slice(0, 2500) + plain.slice(-2500)),
    ];
  } finally {
    project.dispose();
  }
}

export default async function trimErrors(): Promise<Section[]> {
  const table: Section["table"] = [
    ["Output of", "Characters", "Digest", "Distinct error lines", "Kept whole", "Kept by head and tail alone"],
  ];
  for (const run of RUNS) table.push(await measure(run));
  const method =
    "Each program is run on a generated project with faults in it, and its output is given to the hook as a command's that " +
    "succeeded. Error lines are picked by the program's own format. The last column keeps the first and last 2,500 characters.";
  return [{ title: "Error lines that survive trimming", method, table }];
}
