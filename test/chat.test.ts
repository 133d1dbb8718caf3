import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { useProject } from "@capsule-hooks/testing/vitest";
import { describe, expect, it } from "vitest";
import { DiscordServer } from "./stand-ins/discord.ts";
import { SERVICES, useServer } from "./stand-ins/use-chat.ts";

async function awayProject(server, options) {
  const project = useProject({ git: true, plugins: { [server.plugin]: { ...server.botOptions, ...options } } });
  await project.init();
  expect((await project.ch(["away", "on"])).stdout).toContain("Away mode is on");
  return project;
}

describe.each(SERVICES)("%s in the real client", (name, Server) => {
  it("delivers a notice before the client exits, and leaves the webhook nowhere", async () => {
    const server = await useServer(Server);
    const { webhookUrl, apiBaseUrl } = server.webhookOptions;
    const env = { [`${name.toUpperCase()}_WEBHOOK_URL`]: webhookUrl };
    const project = useProject({ git: true, env, plugins: { [name]: { apiBaseUrl, minTurnSeconds: 0 } } });
    await project.init();
    const run = await project.claude({
      steps: [
        { tool: "Write", input: { file_path: project.path("a.ts"), content: "1" } },
        { tool: "Bash", input: { command: "env | grep WEBHOOK" } },
        { text: "All written." },
      ],
    });
    expect(server.posts.map(({ text }) => text)).toEqual([
      expect.stringMatching(/Claude is done.*`a.ts`.*All written/s),
    ]);
    expect(run.toolResults[1].text).toContain("_WEBHOOK_URL=[REDACTED]");
    const stored = readdirSync(project.path(".claude"), { recursive: true, withFileTypes: true })
      .filter((entry) => entry.isFile())
      .map(({ parentPath, name }) => readFileSync(join(parentPath, name), "latin1"));
    expect(stored.join("") + run.modelSaw).not.toContain("webhook-token");
  });

  it("runs an approved command, and takes the owner's reply but not a stranger's", async () => {
    const server = await useServer(Server);
    const project = await awayProject(server, { waitSeconds: 60 });
    const touch = (file) => ({ tool: "Bash", input: { command: `touch ${file}` } });
    const running = project.claude({
      allowedTools: [],
      steps: [touch("approved"), touch("denied"), { text: "What next?" }, { text: "Docs written." }],
    });
    server.reply(await server.posted(/touch approved/), "yes");
    const second = await server.posted(/touch denied/);
    server.reply(second, "yes", { author: server.stranger });
    server.reply(second, "no");
    const third = await server.posted(/What next/);
    server.reply(third, "Publish it", { author: server.stranger });
    server.reply(third, "Now write the docs");
    await server.posted(/Docs written/);
    await project.ch(["away", "off"]);

    const run = await running;
    expect([project.exists("approved"), project.exists("denied")]).toEqual([true, false]);
    expect(run.requests).toHaveLength(4);
    expect(run.modelSaw).toContain("Now write the docs");
    expect(run.modelSaw).not.toContain("Publish it");
  });
});

it("asks for exactly as many replies in a row as the client takes", async () => {
  const server = await useServer(DiscordServer);
  const project = await awayProject(server, { waitSeconds: 3600 });
  const [{ hooks }] = JSON.parse(project.read(".claude/settings.json")).hooks.Stop;
  expect(hooks[0].timeout).toBeGreaterThan(3600);

  let replies = 0;
  server.intercept = ({ method }) => void (method === "GET" && server.reply(server.posts[0], `Reply ${++replies}.`));
  const run = await project.claude();
  expect(replies).toBe(8);
  expect(run.modelSaw).toContain("Reply 8.");
  expect(server.posts.at(-1).text).toContain("takes no more replies");
});
