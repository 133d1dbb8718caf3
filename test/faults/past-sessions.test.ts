// Faults in what is made from transcripts: the history index, the usage archive and the report.
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { useProject } from "@capsule-hooks/testing/vitest";
import { expect, it } from "vitest";
import { writeTranscript } from "../support/transcripts.ts";
import { makeReadOnly, useSmallDisk } from "./support/disks.ts";
import { filesUnder } from "./support/files.ts";
import { coldHost, expectGuardedTurn, expectRefusal, FILES, recalled, remember, runUnder } from "./support/hosts.ts";
import { IS_FULL } from "./support/scale.ts";
import { sessionWriter } from "./support/session-scenarios.ts";
import { openAndRun } from "./support/sqlite.ts";

const INDEX = ".git/capsule/main/history.db";
const NOTE = "Each lantern is oiled weekly";

async function projectWithHistory() {
  const project = useProject({ git: true, files: FILES });
  const write = sessionWriter(project);
  const { prompt } = write();
  await remember(project, NOTE);
  expect(await recalled(project, "lantern")).toContain(prompt);
  openAndRun(project.path(INDEX), "PRAGMA wal_checkpoint(TRUNCATE)")();
  return { project, prompt, write };
}

const DAMAGE = {
  "damaged past its first page": (bytes) => bytes.fill(7, 4096),
  ...(IS_FULL && {
    "cut in half": (bytes) => bytes.subarray(0, bytes.length >> 1),
    overwritten: (bytes) => bytes.fill(7),
  }),
};

it.each(Object.keys(DAMAGE))("a history index that is %s is set aside, and built again", async (how) => {
  const { project, prompt } = await projectWithHistory();
  writeFileSync(project.path(INDEX), DAMAGE[how](readFileSync(project.path(INDEX))));
  const { notices } = await expectGuardedTurn(project, coldHost(project));
  expect(notices.join()).toContain("history.db.damaged-");
  expect((await recalled(project, "lantern")).sort()).toEqual([NOTE, prompt]);
});

it("a forgotten passage stays out of an index that is built again, and the damaged copy is pointed out", async () => {
  const { project, write } = await projectWithHistory();
  const forgetLatest = async () => {
    const [{ id }] = JSON.parse((await project.ch(["recall", "lantern", "--kind", "prompt", "--json"])).stdout);
    return (await project.ch(["forget", id])).stdout;
  };
  expect(await forgetLatest()).not.toContain("damaged");
  writeFileSync(project.path(INDEX), readFileSync(project.path(INDEX)).fill(7));
  expect(await recalled(project, "lantern")).toEqual([NOTE]);
  write();
  expect(await forgetLatest()).toMatch(/delete .*history\.db\.damaged-/);
});

it("a newer history index is left untouched, and blocks nothing", async () => {
  const { project } = await projectWithHistory();
  openAndRun(project.path(INDEX), "PRAGMA user_version = 99; PRAGMA wal_checkpoint(TRUNCATE)")();
  const before = readFileSync(project.path(INDEX));
  expect((await expectGuardedTurn(project, coldHost(project))).notices.join()).toMatch(/newer version/);
  expect((await project.ch(["recall", "lantern"])).stderr).toMatch(/newer version/);
  expect(readFileSync(project.path(INDEX)).equals(before)).toBe(true);
});

it("turns that cannot be written are told of, hold up forgetting, and are taken in later", async ({ skip }) => {
  const project = useProject({ git: true, files: FILES });
  const sessionId = "00000001-1111-4111-8111-111111111111";
  const prompts = ["Hang the lantern", "Light the lantern", "Dim the lantern"];
  const after = (turns) => {
    const said = prompts.slice(0, turns).flatMap((prompt) => [prompt, { tokens: 1 }]);
    return { hookEventName: "Stop", sessionId, transcriptPath: writeTranscript(project, sessionId, said) };
  };
  await project.ch(["init", "--yes"]);
  for (const turns of [1, 2]) await coldHost(project)(after(turns));
  const lastStop = after(3);
  const wrapper = makeReadOnly(project, skip, ".git/capsule/main/memory/backlog-v1");
  const run = (...args) => runUnder(project, wrapper, ["ch", ...args]);

  expect((await coldHost(project, wrapper)(lastStop)).notice).toMatch(/backlog-v1 \(EACCES\).*writable/);
  expect((await run("doctor")).stdout).toMatch(/backlog-v1 cannot be written/);
  expectRefusal(await run("forget", sessionId), /Nothing was forgotten: .*backlog-v1/);

  await project.run("chmod", ["-R", "u+w", "."]);
  expect((await recalled(project, "lantern", wrapper)).sort()).toEqual(prompts.toSorted());
});

it("a damaged usage archive is set aside, and the transcripts are counted again", async () => {
  const project = useProject();
  sessionWriter(project)();
  const { stdout } = await project.cg(["usage", "--json"]);
  const [ledger] = filesUnder(join(project.home, ".claude/ch/usage/archive-v2"));
  writeFileSync(ledger, readFileSync(ledger, "utf8").replace("1000", "9000"));
  expect(await project.cg(["usage", "--json"])).toEqual({
    exitCode: 0,
    stdout,
    stderr: expect.stringContaining("set aside"),
  });
});

it("on a full disk, usage is still counted, the report is kept, and history catches up later", async ({ skip }) => {
  const project = useProject({ git: true, files: FILES });
  const write = sessionWriter(project);
  const first = write();
  // The transcripts stay outside the small disk, and all that is made from them goes on it.
  project.env.CLAUDE_CONFIG_DIR = project.path(".git/claude");
  await project.run("sh", ["-c", 'mkdir .git/claude && ln -s "$HOME/.claude/projects" .git/claude']);
  const disk = await useSmallDisk(project, skip);
  const run = (line) => runUnder(project, disk.wrapper, line.split(" "));
  for (const line of ["ch recall lantern", "cg usage", "ch report --out page.html", "ch export memory.json"])
    expect(await run(line)).toMatchObject({ exitCode: 0 });
  const files = () => disk.shell("ls; cksum page.html memory.json");
  const before = await files();

  const { prompt, ...second } = write();
  await disk.fill();
  const { isBlocked, notice } = await coldHost(project, disk.wrapper)({ hookEventName: "Stop", ...second });
  expect({ isBlocked, notice }).toEqual({ isBlocked: false, notice: expect.stringContaining("space") });
  const counted = await run("cg usage --json");
  expect([JSON.parse(counted.stdout).totals.inputTokens, counted.stderr]).toEqual([
    2000,
    expect.stringContaining("not archived"),
  ]);
  for (const line of ["ch report --out page.html", "ch export memory.json"])
    expect(await run(line)).toMatchObject({ exitCode: 1, stderr: expect.stringMatching(/^ch: .*space.*\n$/m) });
  expect(await files()).toBe(before);

  await disk.free();
  expect((await recalled(project, "lantern", disk.wrapper)).sort()).toEqual([first.prompt, prompt]);
});
