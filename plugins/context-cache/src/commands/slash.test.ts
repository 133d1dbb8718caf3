import { expect, test } from "vitest";
import { buildLog } from "../test-support/logs.ts";
import { call, result, said, setUp, writeSession } from "../test-support/sessions.ts";

function session() {
  const harness = setUp({ keepLastLines: 0 });
  const usage = { input_tokens: 1000, cache_read_input_tokens: 49_000 };
  const answer = { type: "assistant", message: { role: "assistant", model: "claude-haiku-4-5", content: "ok", usage } };
  const transcriptPath = writeSession(harness, [said("user", "go"), call("a"), result("a", buildLog(100)), answer]);
  return async (prompt: string, path = transcriptPath) => {
    const reply = await harness.send({ hookEventName: "UserPromptSubmit", prompt, transcriptPath: path });
    expect(reply.decision).toBe("block");
    return reply.reason;
  };
}

test.each([
  [
    "/ccm -s",
    /50,000 tokens, 25% of the window\nA purge would save \d+.*\nCache: 0 items.*\nSummarizer daemon: stopped/,
  ],
  ["/ccm", /Context: [\s\S]*\/ccm -p/],
  ["/ccm -p -n", /a purge would save .* in 1 stub/],
  ["/ccm  –pn ", /a purge would save/],
  ["/ccm Purge --dry-run", /a purge would save/],
  ["/ccm -r", /nothing to repair/],
  ["/ccm -c", /nothing to clear/],
  ["/ccm -x", /no purged copy yet/],
  ["/ccm pin", /Pinned \w{12}, the output of Bash \(make\)/],
  ["/ccm list", /^\w{12} +3\.\d KB {2}output of Bash/],
  ["/ccm -z", /Unknown option '-z'[\s\S]*\/ccm -s/],
  ["/ccm -p -c", /Choose one action/],
  ["/ccm -c -y -n", /Only -p and -r have a preview/],
])("answers %s", async (prompt, expected) => expect(await session()(prompt)).toMatch(expected));

test("restarts into the copy that the purge made", async () => {
  const type = session();
  const resume = /claude --resume [\w-]+/.exec((await type("/ccm -p")) ?? "")?.[0];
  expect(resume).toBeDefined();
  expect(await type("/ccm -x")).toContain(resume);
});

test("purges no other session when its own has no transcript yet", async () => {
  expect(await session()("/ccm -p", "/nowhere/new.jsonl")).toContain("no transcript yet");
});
