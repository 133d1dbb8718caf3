import { setTimeout } from "node:timers/promises";
import { postToolUse } from "@capsule-hooks/testing";
import { useProject } from "@capsule-hooks/testing/vitest";
import { describe, expect, it } from "vitest";
import { residentOf } from "./support/resident-calls.ts";

const FROM_FILE = "not-a-real-value";
const FROM_ENV = "tok-5521-zeta";
// Put together here so that scanners do not flag the repository.
const IN_JSON = ["sk-ant-api03-", "q7Lm2Xv9Rt4Kp8Zw", "3Nb6Yc1Hd5Jf0GsA"].join("");

const bash = (command) => ({ tool: "Bash", input: { command } });

async function projectOf(files = {}) {
  const project = useProject({
    git: true,
    name: "my project é",
    env: { GH_TOKEN: FROM_ENV },
    files: {
      ".gitignore": ".env\n",
      ".env": `API_TOKEN=${FROM_FILE}\nNODE_ENV=development\n`,
      "show.js": 'process.stdout.write(require("fs").readFileSync(__dirname + "/.env"));\n',
      "app.json": JSON.stringify({ port: 3000, key: IN_JSON }),
      "src/.keep": "",
      ...files,
    },
  });
  await project.init();
  return project;
}

it("masks a file's values from the first call after the config marks it as secret", async () => {
  const project = useProject({ files: { "vault/db.txt": `DB_PASSWORD=${FROM_FILE}\n` } });
  const printed = postToolUse("Bash", { command: "node show.js" }, { stdout: FROM_FILE, stderr: "" });
  expect((await project.hook(printed)).stdout).not.toContain("[masked: ");
  project.write(
    "capsule.config.ts",
    'export default { plugins: { "critical-file-guard": { secret: ["vault/**"] } } };',
  );
  expect((await project.hook(printed)).stdout).toContain("[masked: DB_PASSWORD]");
});

it.each([0, 60])("has the resident host mask a value that was saved %i ms after its last call", async (pause) => {
  const project = useProject({ files: { ".env": "A_TOKEN=first-value-1\n", "api/.keep": "" } });
  const send = residentOf(project);
  const isMasked = async (stdout) => {
    const event = postToolUse("Bash", { command: "ls" }, { stdout, stderr: "" });
    return JSON.stringify(await send({ ...event, cwd: project.path("api") })).includes("[masked: ");
  };
  for (const [index, file] of [".env", ".env.local", "api/.env"].entries()) {
    const value = `later-value-${index}`;
    await setTimeout(pause);
    expect(await isMasked(value)).toBe(false);
    await setTimeout(pause);
    project.write(file, `A_TOKEN=${value}\n`);
    expect(await isMasked(value)).toBe(true);
  }
});

it("keeps what programs print from the model", async () => {
  const project = await projectOf();
  const steps = [
    bash("printenv | grep -i gh_token"),
    bash('echo "${GH_TOKEN:-unset}"'),
    bash("node show.js"),
    { tool: "Read", input: { file_path: project.path("app.json") } },
    bash(`node -p 'require("./app.json").key'`),
    bash("seq 20000; node show.js"),
    { tool: "Write", input: { file_path: project.path("app.json"), content: '{"key":"[masked: Anthropic key]"}' } },
  ];
  const { toolResults, modelSaw } = await project.claude({ steps });
  for (const secret of [FROM_FILE, FROM_ENV, IN_JSON]) expect(modelSaw).not.toContain(secret);
  expect(toolResults.map(({ text }) => text)).toEqual([
    expect.stringContaining("GH_TOKEN=[masked: GH_TOKEN]"),
    expect.stringContaining("[masked: GH_TOKEN]"),
    expect.stringContaining("API_TOKEN=[masked: API_TOKEN]\nNODE_ENV=development"),
    expect.stringContaining('{"port":3000,"key":"[masked: Anthropic key]"}'),
    expect.stringContaining("[masked: Anthropic key]"),
    expect.stringContaining("API_TOKEN=[masked: API_TOKEN]"),
    expect.stringContaining("would be lost"),
  ]);
  expect(project.read("app.json")).toContain(IN_JSON);
});

describe.runIf(process.platform !== "win32")("a command that fails", () => {
  it("is masked, and otherwise behaves as before", async () => {
    const project = await projectOf();
    const steps = [
      bash("echo one; node show.js >&2; echo three; exit 7"),
      bash("set -eu; cd src; (sleep 1; echo late > ../late.txt) & printenv GH_TOKEN; false"),
      bash("cd src"),
      bash("sleep 2; pwd; cat ../late.txt"),
      bash("exec > ../log.txt; printenv GH_TOKEN; false"),
    ];
    const { toolResults, notices } = await project.claude({ steps });
    expect(toolResults.slice(0, 2)).toEqual([
      { isError: true, text: "Exit code 7\none\nAPI_TOKEN=[masked: API_TOKEN]\nNODE_ENV=development\nthree" },
      { isError: true, text: "Exit code 1\n[masked: GH_TOKEN]" },
    ]);
    expect(toolResults[3].text).toContain(`${project.path("src")}\nlate`);
    expect(project.read("log.txt")).toBe(`${FROM_ENV}\n`);
    expect(notices.join()).not.toContain("showed Claude");
  });

  it("alone starts the filter, and survives its death", async () => {
    const config = `import { appendFileSync } from "node:fs";
      if (process.argv.includes("--plugin-filters")) {
        appendFileSync(process.env.HOME + "/starts", "x");
        process.kill(process.pid, "SIGKILL");
      }
      export default { defaults: true };`;
    const project = await projectOf({ "capsule.config.ts": config });
    const { toolResults, notices } = await project.claude({
      steps: [bash("echo fine"), bash("false"), bash("node show.js; exit 3")],
    });
    expect(project.read("../home/starts")).toBe("x");
    expect(toolResults[2].text).toMatch(/^Exit code 3\nAPI_TOKEN=\S+\nNODE_ENV=development$/);
    expect(notices.join()).toContain("showed Claude API_TOKEN (from .env)");
  });
});
