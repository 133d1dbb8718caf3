import { defineChatPlugin } from "@capsule-hooks/chat";

export default defineChatPlugin({
  name: "discord",
  title: "Discord",
  apiBaseUrl: "https://discord.com/api/v10",
  id: { pattern: /^\d+$/, example: "123456789012345678" },
  webhookNamesChannel: true,
  connect: async (settings, http) => new (await import("./discord.ts")).Discord(settings, http),
});
