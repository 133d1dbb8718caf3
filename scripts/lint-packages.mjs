// Runs publint on the packages in the given folders, in one process.
import { publint } from "publint";
import { formatMessage } from "publint/utils";

for (const pkgDir of process.argv.slice(2)) {
  // Packing is slow, and only the root has much that it does not ship.
  const pack = pkgDir === "." && "npm";
  const { messages, pkg } = await publint({ pkgDir, pack, level: "warning", strict: true });
  for (const message of messages) console.error(`${pkg.name}: ${formatMessage(message, pkg)}`);
  if (messages.length > 0) process.exitCode = 1;
}
