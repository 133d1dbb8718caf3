import { existsSync } from "node:fs";
import { join } from "node:path";
import { root } from "../run.mjs";
import { NOTICE } from "./notice.mjs";

const INTRODUCTION =
  "Set a plugin's options under its name in `capsule.config.ts`. `ch plugins` prints the same list, with your own plugins too.";

const row = (...cells) => `| ${cells.map((cell) => cell.replaceAll("|", "\\|").replaceAll("\n", " ")).join(" | ")} |`;

function table(options) {
  const rows = options.map(({ name, type, default: value, description = "" }) =>
    row(`\`${name}\``, `\`${type}\``, value === undefined ? "" : `\`${JSON.stringify(value)}\``, description),
  );
  return [row("Option", "Type", "Default", "Meaning"), "|---|---|---|---|", ...rows].join("\n");
}

function section({ name, description, default: isDefault, options }) {
  const page = `plugins/${name}.md`;
  const facts = [
    description?.replace(/\.?$/, "."),
    isDefault ? "On by default." : "Off by default.",
    existsSync(join(root, "docs", page)) && `See [its page](${page}).`,
  ];
  return [`## ${name}`, facts.filter(Boolean).join(" "), options.length > 0 ? table(options) : "It has no options."];
}

export function optionsPage(plugins) {
  const sections = plugins.toSorted((a, b) => a.name.localeCompare(b.name, "en")).flatMap(section);
  return `${["# Options", NOTICE, INTRODUCTION, ...sections].join("\n\n")}\n`;
}
