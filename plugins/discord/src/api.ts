import { type Budget, ChatError, type Http, type HttpResponse, type Settings } from "@capsule-hooks/chat/client";

// Discord turns away clients that do not name themselves in this form.
const HEADERS = { "user-agent": "DiscordBot (capsule-hooks, 1)" };

const UNKNOWN_CHANNEL = 10003;
const THREAD_ARCHIVED = 50083;
const THREAD_LOCKED = 160005;
const FORUM_NEEDS_THREAD = 220001;

export interface BotCall {
  method: "GET" | "POST" | "PUT";
  path: string;
  body?: object;
  /** The permissions that it takes, for the message if it is refused. */
  needs: string;
  inThread?: boolean;
}

export async function callBot<Result>(http: Http, settings: Settings, call: BotCall, budget: Budget): Promise<Result> {
  const { botToken: credential = "", apiBaseUrl } = settings;
  const headers = { ...HEADERS, authorization: `Bot ${credential}` };
  const url = new URL(apiBaseUrl + call.path);
  const response = await http.send({ method: call.method, url, credential, headers, body: call.body }, budget);
  if (response.status < 300) return response.json as Result;
  if (call.inThread) throwIfThreadLost(response);
  if (response.status === 401)
    throw http.retire(
      credential,
      "Discord refused the bot token. Reset it in the Developer Portal, and set the new one.",
    );
  if (response.status === 403)
    throw new ChatError("refusal", `The Discord bot lacks a permission. In its channel it needs ${call.needs}.`);
  if (response.json.code === UNKNOWN_CHANNEL)
    throw new ChatError(
      "refusal",
      "Discord knows no such channel. Check channelId, and that the bot is in the server.",
    );
  throw refusal(response);
}

export async function callWebhook<Result>(
  http: Http,
  settings: Settings,
  { body, thread }: { body: object; thread: string | undefined },
  budget: Budget,
): Promise<Result> {
  const { webhookUrl: credential = "" } = settings;
  const url = webhookAddress(credential, settings.apiBaseUrl);
  // Without it, Discord reports success even for a message that it drops.
  url.searchParams.set("wait", "true");
  if (thread) url.searchParams.set("thread_id", thread);
  const response = await http.send({ method: "POST", url, credential, headers: HEADERS, body }, budget);
  if (response.status < 300) return response.json as Result;
  if (thread) throwIfThreadLost(response);
  if (response.status === 404 || response.status === 401) {
    const fix = "Make a new one in the channel's settings, under Integrations.";
    throw http.retire(
      credential,
      `The Discord webhook is gone (HTTP ${response.status}), and is no longer used. ${fix}`,
    );
  }
  if (response.json.code === FORUM_NEEDS_THREAD)
    throw new ChatError("refusal", "The Discord webhook belongs to a forum. Make one in a text channel.");
  throw refusal(response);
}

/** Discord's own webhooks are part of its API, so they follow `apiBaseUrl`. */
function webhookAddress(webhookUrl: string, apiBaseUrl: string): URL {
  const own = /^https:\/\/(?:\w+\.)?discord(?:app)?\.com\/api(?:\/v\d+)?(\/webhooks\/.*)$/i.exec(webhookUrl);
  return new URL(own ? apiBaseUrl + own[1] : webhookUrl);
}

function throwIfThreadLost({ json }: HttpResponse): void {
  if ([UNKNOWN_CHANNEL, THREAD_ARCHIVED, THREAD_LOCKED].includes(Number(json.code)))
    throw new ChatError("lost-thread", "The session's Discord thread was deleted or locked.");
}

function refusal({ status, json }: HttpResponse): ChatError {
  const detail = typeof json.message === "string" ? `: ${json.message.slice(0, 200)}` : "";
  return new ChatError("refusal", `Discord refused the request (HTTP ${status}${detail}).`);
}
