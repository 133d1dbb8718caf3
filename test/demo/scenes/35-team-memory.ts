import type { Scene } from "../stage.ts";

export default {
  title: "A teammate starts with what the team knows",
  async play(stage) {
    const plugins = { journal: {}, "team-memory": {} };
    const yours = await stage.project({ plugins, files: { "src/pay.ts": "export const price = 1999;\n" } });
    const command = 'ch log discovery decision "Money is kept in cents" --file src/pay.ts';
    stage.act(`Claude runs: ${command}`);
    await yours.claude({ steps: [{ tool: "Bash", input: { command } }] });
    yours.git("add", ".capsule");
    yours.git("commit", "--quiet", "--message=Share a decision");
    stage.show("You commit", yours.git("show", "--format=", "--unified=0").replace(/^.*?@@\n/s, ""));

    stage.act("A teammate takes your commit, changes src/pay.ts, and starts a first session.");
    const theirs = await stage.project({ plugins });
    theirs.git("fetch", "--quiet", yours.root);
    theirs.git("reset", "--quiet", "--hard", "FETCH_HEAD");
    theirs.write("src/pay.ts", "export const price = 19.99;\n");
    const notes = /<notes>.*?<\/notes>/s.exec((await theirs.claude()).modelSaw)?.[0] ?? "";
    stage.expect(notes.includes("(possibly outdated; by Test) Money"), "the note came with its author, marked");
    stage.show("Their Claude reads", notes);
  },
} satisfies Scene;
