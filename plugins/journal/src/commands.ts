import type { PluginApi } from "@capsule-hooks/sdk";
import type { Options } from "./options.ts";

const CATEGORIES = ["pattern", "insight", "decision", "architecture", "bug", "optimization", "achievement"] as const;

const actions = (): Promise<typeof import("./actions.ts")> => import("./actions.ts");

export function addCommands(api: PluginApi, options: Options): void {
  api.command({
    name: "log discovery",
    description: `Remember something. The categories: ${CATEGORIES.join(", ")}`,
    args: "[category] [text...]",
    flags: { "--file <path...>": "A file that it is about", "--global": "Keep it for all of your projects" },
    async run({ args, flags }, ctx) {
      const files = [flags.file ?? []].flat().map(String);
      // A list flag takes the words after it, so `--file` may have taken the text.
      const [category = "", ...words] = args.length < 2 ? [...args, ...files.splice(1)] : args;
      const input = { category, text: words.join(" "), files, global: flags.global === true };
      return (await actions()).logDiscovery(input, ctx, ctx.cwd, options);
    },
  });
  api.command({
    name: "recall",
    description: "Search discoveries, and summaries of sessions and subagents",
    args: "<query...>",
    flags: { "--limit <n>": "How many to show (10)", "--json": "Print JSON" },
    async run({ args, flags }, ctx) {
      const input = { query: args.join(" "), limit: String(flags.limit ?? 10), json: flags.json === true };
      return (await actions()).recall(input, ctx, options);
    },
  });
  api.command({
    name: "forget",
    description: "Remove a discovery or summary, by the id that recall shows",
    args: "<id>",
    run: async ({ args: [id = ""] }, ctx) => (await actions()).forget(id, ctx, options),
  });
  api.command({
    name: "summary",
    description: "Report the session: files, tasks, subagents and discoveries",
    flags: { "--session <id>": "Another session than the current or latest one", "--json": "Print JSON" },
    run: async ({ flags }, ctx) => (await import("./report.ts")).reportSession(flags, ctx),
  });
  api.command({
    name: "import",
    description: "Read the shell-script kit's logs and capsule_persist.json from .claude/",
    run: async (_, ctx) => (await import("./import/run.ts")).importKit(ctx, options),
  });
  api.allowCommand("log discovery");
  api.allowCommand("recall");

  api.tool({
    name: "recall",
    description: "Search notes from past sessions.",
    allow: true,
    input: async () => (await import("./tool-input.ts")).recallInput,
    run: async ({ query, limit = 5 }, ctx) => (await actions()).recall({ query, limit: String(limit) }, ctx, options),
  });
  api.tool({
    name: "remember",
    description: "Keep a discovery for later sessions.",
    allow: true,
    input: async () => (await import("./tool-input.ts")).rememberInput,
    run: async ({ files = [], ...input }, ctx) =>
      (await actions()).logDiscovery({ ...input, files, isOwn: true }, ctx, ctx.projectRoot, options),
  });
}
