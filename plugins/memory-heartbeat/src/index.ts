import { DISCOVERY_COMMAND } from "@capsule-hooks/memory/internal";
import { isFromUser } from "@capsule-hooks/memory/sessions";
import { addContext, type Context, definePlugin, type HandlerResult, type HookRequest } from "@capsule-hooks/sdk";
import { contextSize } from "@capsule-hooks/transcript";
import type { Options } from "./options.ts";

type Counts = Record<"prompts" | "toolCalls", number>;

const RECORD = `If you have learned something that a later session should know: ch ${DISCOVERY_COMMAND} <category> "<text>"`;

export default definePlugin({
  name: "memory-heartbeat",
  description:
    "Now and then reminds Claude to record what it learned, and resends the rules and files that you choose.",
  canBlock: false,
  options: async () => (await import("./options.ts")).options,
  setup(api, settings) {
    const beat = async (unit: keyof Counts, event: HookRequest, ctx: Context): Promise<HandlerResult> => {
      if (event.agentId) return;
      const { contextState } = ctx.session;
      const counts = contextState.get<Counts>("counts") ?? { prompts: 0, toolCalls: 0 };
      const isDue = ++counts[unit] >= settings[unit] && settings[unit] > 0;
      const isNearlyFull = await hasJustFilled(event, ctx, settings);
      contextState.set("counts", isDue || isNearlyFull ? { prompts: 0, toolCalls: 0 } : counts);
      if (!isDue && !isNearlyFull) return;
      const { chosenText } = await import("./chosen.ts");
      const opening = isNearlyFull ? "Your context will soon be compacted. " : "";
      return addContext([opening + RECORD, ...(await chosenText(ctx, settings))].join("\n\n"));
    };

    api.on("UserPromptSubmit", async (event, ctx) => {
      if (isFromUser(event)) return beat("prompts", event, ctx);
    });
    if (settings.toolCalls > 0 || settings.contextPercent > 0) {
      api.on("PostToolUse", (event, ctx) => beat("toolCalls", event, ctx));
      api.on("PostToolUseFailure", (event, ctx) => beat("toolCalls", event, ctx));
    }
    // The host empties `contextState` at this event, so it is wanted even with nothing to resend.
    api.on("SessionStart", async ({ source }, ctx) => {
      if (source !== "compact") return;
      const { chosenText } = await import("./chosen.ts");
      return (await chosenText(ctx, settings)).map(addContext);
    });
    api.allowCommand(DISCOVERY_COMMAND);
  },
});

async function hasJustFilled(event: HookRequest, ctx: Context, { contextPercent }: Options): Promise<boolean> {
  const { contextState } = ctx.session;
  if (contextPercent === 0 || !event.transcriptPath || contextState.get("filled")) return false;
  const size = contextSize(event.transcriptPath, { window: event.contextWindow?.contextWindowSize });
  if (!size || size.share * 100 < contextPercent) return false;
  contextState.set("filled", true);
  return contextState.once("warned");
}
