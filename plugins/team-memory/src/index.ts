import { definePlugin } from "@capsule-hooks/sdk";
import { onStart, syncIfChanged } from "./hooks.ts";
import { options } from "./options.ts";

const notes = (): Promise<typeof import("./notes/commands.ts")> => import("./notes/commands.ts");

export default definePlugin({
  name: "team-memory",
  description: "Shares discoveries with your team, as files that you commit",
  options,
  // A fresh clone takes in all that the team knows at its first start.
  timeoutMs: 20_000,
  setup(api, settings) {
    api.on("SessionStart", (_, ctx) => onStart(ctx, settings));
    api.on("UserPromptSubmit", (_, ctx) => syncIfChanged(ctx, settings));
    api.on("Stop", (_, ctx) => syncIfChanged(ctx, settings));
    // Claude may well commit in the turn in which it logged a discovery.
    api.on("PostToolUse", { tool: "Bash" }, ({ toolInput }, ctx) =>
      /\b(?:log discovery|forget|git)\b/.test(toolInput.command) ? syncIfChanged(ctx, settings) : undefined,
    );

    api.command({
      name: "team sync",
      description: "Write your discoveries to the team's folder and read the team's, without waiting for a session",
      async run(_, ctx) {
        const { describeSync, syncTeam } = await import("./sync.ts");
        return describeSync(await syncTeam(ctx, settings), settings);
      },
    });
    api.command({
      name: "notes",
      description: "Attach a session's summary to its commits as git notes",
      args: "[commit...]",
      flags: { "--session <id>": "Another session than the current or latest one" },
      run: async (input, ctx) => (await notes()).attach(input, ctx, settings),
    });
    api.command({
      name: "notes show",
      description: "Read the summaries back: of one commit, of a range, or the latest of this branch",
      args: "[revision]",
      flags: { "--json": "Print JSON" },
      run: async (input, ctx) => (await notes()).show(input, ctx),
    });
  },
});
