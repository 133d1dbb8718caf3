import { mapProse } from "@capsule-hooks/chat/client";

const ENTITIES: Record<string, string> = { "&": "&amp;", "<": "&lt;", ">": "&gt;" };

/** Every mention and link in Slack is written in angle brackets, so escaped text pings nobody. */
export function toSlack(markdown: string): string {
  const mrkdwn = mapProse(markdown, (prose) =>
    prose.replace(/\*\*([^*\n]+)\*\*/g, "*$1*").replace(/^#{1,6} +([^*\n]+)$/gm, "*$1*"),
  );
  return mrkdwn.replace(/[&<>]/g, (char) => ENTITIES[char] ?? char);
}

/** What the person typed, from the form in which Slack stores it. */
export function fromSlack(text: string): string {
  return text
    .replace(/^\s*<@\w+>/, "")
    .replace(/<([^<>|]*)(?:\|([^<>]*))?>/g, (_, target: string, label?: string) => linkText(target, label))
    .replaceAll("&lt;", "<")
    .replaceAll("&gt;", ">")
    .replaceAll("&amp;", "&")
    .trim();
}

/** Slack makes a link of anything like a host name, `setup.py` included. */
function linkText(target: string, label: string | undefined): string {
  if (!label) return target;
  if (target.startsWith("#")) return `#${label}`;
  return target.endsWith(label) || !target.includes("://") ? label : `${label} (${target})`;
}
