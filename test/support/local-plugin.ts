/** The source of a plugin whose one handler, for Bash calls, has this body. */
export const localPlugin = (name, body, more = "") => `
import * as sdk from "@capsule-hooks/sdk";
export default sdk.definePlugin({
  name: "${name}", ${more}
  setup(api, options) {
    api.on("PreToolUse", { tool: "Bash" }, async (event, ctx): Promise<sdk.HandlerResult> => { ${body} });
  },
});
`;

export const bash = (command) => ({ tool: "Bash", input: { command } });

/** An orphan that has ended may wait a moment to be reaped. */
export function isRunning(pid) {
  const { stdout } = process.getBuiltinModule("node:child_process").spawnSync("ps", ["-o", "stat=", "-p", String(pid)]);
  return /^[^Z]/.test(stdout.toString().trim());
}
