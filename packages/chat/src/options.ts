import * as z from "zod/mini";
import type { Provider } from "./service.ts";

export interface ChatOptions {
  webhookUrl?: string | undefined;
  botToken?: string | undefined;
  channelId?: string | undefined;
  allowedUserIds: string[];
  apiBaseUrl: string;
  minTurnSeconds: number;
  waitSeconds: number;
}

const DAY_SECONDS = 24 * 60 * 60;

/** The options of a chat plugin. Secrets are checked when they are used, so that no message can quote one. */
export function chatOptions({ name, apiBaseUrl, id }: Provider): z.ZodMiniType<ChatOptions> {
  const envPrefix = name.toUpperCase();
  const error = `expected an id in quotes, such as "${id.example}"`;
  const anId = z.string({ error }).check(z.trim(), z.regex(id.pattern, { error }));
  return z.strictObject({
    webhookUrl: z
      .optional(z.string())
      .check(z.describe(`Where notices go; by default, the value of ${envPrefix}_WEBHOOK_URL.`)),
    botToken: z
      .optional(z.string())
      .check(z.describe(`The bot that reads your replies; by default, the value of ${envPrefix}_BOT_TOKEN.`)),
    channelId: z.optional(anId).check(z.describe("The channel that the bot posts in, in place of the webhook.")),
    allowedUserIds: z
      ._default(z.array(anId), [])
      .check(z.describe("The people who may instruct Claude and approve its requests; with none, no reply is read.")),
    apiBaseUrl: z._default(z.string(), apiBaseUrl).check(z.describe("The address of the service's API.")),
    minTurnSeconds: z
      ._default(z.number().check(z.gte(0)), 30)
      .check(z.describe("A turn shorter than this ends with no notice.")),
    waitSeconds: z
      ._default(z.number().check(z.gt(0), z.lte(DAY_SECONDS)), 600)
      .check(z.describe("How long a stop or a permission request waits for your reply in away mode.")),
  });
}
