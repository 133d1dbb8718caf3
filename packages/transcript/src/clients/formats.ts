import { codexFormat } from "./codex/format.ts";
import type { Format } from "./format.ts";
import { geminiFormat } from "./gemini/format.ts";

/** Those of every client but Claude Code. */
export const FORMATS: readonly Format[] = [codexFormat, geminiFormat];

/** Nothing for Claude Code's. The path alone decides, so the file need not exist. */
export const formatOf = (path: string): Format | undefined => FORMATS.find((format) => format.owns(path));
