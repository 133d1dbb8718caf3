import { DISCOVERY_COMMAND, OFFERS_NOTES, recordSessions, UPDATES_NOTES } from "@capsule-hooks/memory/internal";
import { definePlugin, type PluginApi } from "@capsule-hooks/sdk";
import { clearBacklog } from "./history/backlog.ts";
import { onCommand, onEnd, onPrompt, onStart, onStop, onSubagentStop, updateAtPrompt, updateAtStart } from "./hooks.ts";
import type { Options } from "./options.ts";
import { recallForRead, recallForWrite } from "./recall/unasked.ts";

const CATEGORIES = ["pattern", "insight", "decision", "architecture", "bug", "optimization", "achievement"] as const;

const commands = (): Promise<typeof import("./commands.ts")> => import("./commands.ts");
const recall = (): Promise<typeof import("./recall/recall.ts")> => import("./recall/recall.ts");

export default definePlugin({
  name: "journal",
  description: "Keeps what Claude learns, in a readable journal, and recalls it when it is relevant.",
  canBlock: false,
  options: async () => (await import("./options.ts")).options,
  setup(api, settings) {
    recordSessions(api);
    api.on("SessionStart", UPDATES_NOTES, (_, ctx) => updateAtStart(ctx, settings));
    api.on("SessionStart", UPDATES_NOTES, (_, ctx) => clearBacklog(ctx, settings));
    api.on("SessionStart", OFFERS_NOTES, (_, ctx) => onStart(ctx, settings));
    api.on("UserPromptSubmit", UPDATES_NOTES, (event, ctx) => updateAtPrompt(event, ctx, settings));
    api.on("UserPromptSubmit", UPDATES_NOTES, (_, ctx) => clearBacklog(ctx, settings, "others"));
    api.on("UserPromptSubmit", OFFERS_NOTES, (event, ctx) => onPrompt(event, ctx, settings));
    api.after("read", { ...OFFERS_NOTES, oncePerCall: true, where: { purpose: "view" } }, (read, ctx) =>
      recallForRead(read, ctx, settings),
    );
    api.after("write", { ...OFFERS_NOTES, oncePerCall: true }, (write, ctx) => recallForWrite(write, ctx, settings));
    api.after("shell", (shell, ctx) => onCommand(shell, ctx, settings));
    api.on("SubagentStop", onSubagentStop);
    // No note is offered at Stop, so no other handler need wait.
    api.on("Stop", { ...UPDATES_NOTES, first: false }, (event, ctx) => onStop(event, ctx, settings));
    api.on("SessionEnd", (event, ctx) => onEnd(event, ctx, settings));
    api.check("the notes can be read", async (ctx) => (await commands()).checkNotes(ctx));
    api.check("memory can be written", async (ctx) => (await commands()).checkWritable(ctx));
    addCommands(api, settings);
  },
});

function addCommands(api: PluginApi, options: Options): void {
  api.command({
    name: DISCOVERY_COMMAND,
    description: `Remember something. The categories: ${CATEGORIES.join(", ")}`,
    args: "[category] [text...]",
    flags: { "--file <path...>": "A file that it is about", "--global": "Keep it for all of your projects" },
    async run({ args, flags }, ctx) {
      const files = [flags.file ?? []].flat().map(String);
      // A list flag takes the words after it, so `--file` may have taken the text.
      const [category = "", ...words] = args.length < 2 ? [...args, ...files.splice(1)] : args;
      const input = { category, text: words.join(" "), files, global: flags.global === true };
      return (await commands()).logDiscovery(input, ctx, ctx.cwd, options);
    },
  });
  api.command({
    name: "recall",
    description: "Search notes and past sessions. With no query, list the notes",
    args: "[query...]",
    flags: {
      "--since <time>": "Only from then on: a span such as 7d, or a day such as 2026-03-14",
      "--until <time>": "Only up to then",
      "--file <path>": "Only what touched this file or folder",
      "--kind <kind>": "Only history, prompt, answer, command, error, note, summary, or a category",
      "--show <id>": "Print the whole exchange around a passage",
      "--limit <n>": "How many to show (10)",
      "--json": "Print JSON",
    },
    run: async ({ args, flags }, ctx) => (await recall()).recall({ ...flags, query: args.join(" ") }, ctx, options),
  });
  api.command({
    name: "catch-up",
    description: "Index the sessions that history lacks. ch init runs this",
    hidden: true,
    run: async (_, ctx) => (await import("./history/indexing.ts")).catchUpCommand(ctx, options),
  });
  api.command({
    name: "forget",
    description: "Remove a note, a passage or a whole session for good, by the id that recall shows",
    args: "<id>",
    run: async ({ args: [id = ""] }, ctx) => (await commands()).forget(id, ctx, options),
  });
  api.command({
    name: "summary",
    description: "Report the session: files, tasks, subagents and discoveries",
    flags: { "--session <id>": "Another session than the current or latest one", "--json": "Print JSON" },
    run: async ({ flags }, ctx) => (await commands()).reportSession(flags, ctx),
  });
  api.command({
    name: "recover",
    description: "List the notes that were deleted from the journal file in the last 30 days, or bring some back",
    args: "[id...]",
    flags: { "--all": "Bring them all back", "--json": "Print JSON" },
    run: async ({ args: ids, flags }, ctx) =>
      (await import("./recover.ts")).recover({ ids, all: flags.all === true, json: flags.json === true }, ctx, options),
  });
  api.command({
    name: "export",
    description: "Write all memory as JSON, to a file or to stdout, for ch import in another clone",
    args: "[file]",
    run: async ({ args: [file] }, ctx) => (await import("./transfer/export.ts")).exportMemory(file, ctx, options),
  });
  api.command({
    name: "import",
    description: "Read a file from ch export. With none, read Super Claude Kit's logs from .claude/",
    args: "[file]",
    run: async ({ args: [file] }, ctx) =>
      file === undefined
        ? (await import("./import/run.ts")).importKit(ctx, options)
        : (await import("./transfer/import.ts")).importMemory(file, ctx, options),
  });
  api.allowCommand(DISCOVERY_COMMAND);
  api.allowCommand("recall");

  api.tool({
    name: "recall",
    description: "Search notes and past sessions. `show` takes a passage's id.",
    allow: true,
    input: async () => (await import("./options.ts")).recallInput,
    run: async ({ limit = 5, ...input }, ctx) =>
      (await recall()).recall({ ...input, limit: String(limit) }, ctx, options),
  });
  api.tool({
    name: "remember",
    description: "Keep a discovery for later sessions.",
    allow: true,
    input: async () => (await import("./options.ts")).rememberInput,
    run: async ({ files = [], ...input }, ctx) =>
      (await commands()).logDiscovery({ ...input, files, isOwn: true }, ctx, ctx.projectRoot, options),
  });
}
