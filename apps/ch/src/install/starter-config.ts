export const STARTER_FILE = "capsule.config.ts";

export const starterConfig = (plugins: readonly string[]): string =>
  [
    "// The plugins that Capsule runs, and their options: `ch plugins` lists them all.",
    "// After adding a plugin, run `ch init` again. `false` turns one off.",
    "export default {",
    "  plugins: {",
    ...plugins.map((key) => `    ${JSON.stringify(key)}: {},`),
    "  },",
    "};",
    "",
  ].join("\n");
