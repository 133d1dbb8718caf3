export { type ChatPlugin, defineChatPlugin } from "./plugin.ts";
