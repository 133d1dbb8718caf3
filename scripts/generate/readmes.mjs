import { basename } from "node:path";
import { libraries } from "../packages.mjs";
import { NOTICE } from "./notice.mjs";

const CAPSULE = "Capsule (`capsule-hooks`), a plugin host for Claude Code hooks";

const pluginUsage = (name, key) => `A plugin for ${CAPSULE}, which has it built in as \`${key}\`.
To run this package in place of that copy, install it, list it in \`capsule.config.ts\` instead, and run \`ch init\`:

\`\`\`ts
export default { plugins: { "${name}": {} } };
\`\`\`

\`ch plugins ${key}\` lists its options. The manual is in the \`docs\` folder of \`capsule-hooks\`.`;

const LIBRARY_USAGE = `Part of ${CAPSULE}. The manual is in the \`docs\` folder of that package.`;

export function readmes() {
  return Object.fromEntries(
    libraries().map(({ path, manifest: { name, description } }) => {
      const usage = path.startsWith("plugins/") ? pluginUsage(name, basename(path)) : LIBRARY_USAGE;
      return [`${path}/README.md`, `# ${name}\n\n${NOTICE}\n\n${description.replace(/\.?$/, ".")}\n\n${usage}\n`];
    }),
  );
}
