import { expect, it } from "vitest";
import { fromSlack, toSlack } from "./text.ts";

it("escapes mentions, and turns Markdown into Slack's own marks outside code", () => {
  expect(toSlack("## Plan\n**Hi** <!channel> & <@U1>\n```sh\nls **a** > b\n```")).toBe(
    "*Plan*\n*Hi* &lt;!channel&gt; &amp; &lt;@U1&gt;\n\n```\nls **a** &gt; b\n```",
  );
});

it.each([
  ["<@U0BOT> a &amp;&amp; b &gt; c &amp;lt;", "a && b > c &lt;"],
  ["fix <http://setup.py|setup.py>", "fix setup.py"],
  ["see <https://example.com/a?b=1&amp;c=2>", "see https://example.com/a?b=1&c=2"],
  ["see <https://example.com|the docs>", "see the docs (https://example.com)"],
])("restores what was typed from %j", (stored, typed) => {
  expect(fromSlack(stored)).toBe(typed);
});
