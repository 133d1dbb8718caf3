import { isDeepStrictEqual } from "node:util";
import { UserError } from "@capsule-hooks/sdk";
import { SERVER_NAME } from "../serve/transport-fields.ts";
import type { FileChanges } from "./file-changes.ts";
import { isOurServer, MCP_FILE, type ServerEntry } from "./resident-entries.ts";
import { SharedJson } from "./shared-json.ts";

const PATH = ["mcpServers", SERVER_NAME];

/** Makes `.mcp.json` hold this entry for the resident host, or none. */
export function editServer(files: FileChanges, theirs: Set<string>, wanted: ServerEntry | undefined): void {
  // A file that Capsule has no part in need not even be valid.
  if (!wanted && !files.read(MCP_FILE)?.includes("exec ch serve")) return;
  const document = new SharedJson(MCP_FILE, files, theirs);
  const present = document.get<ServerEntry>(PATH);
  if (present && !isOurServer(present)) {
    if (wanted)
      throw new UserError(`${MCP_FILE} has another server named "${SERVER_NAME}". Rename it, or leave out --fast.`);
    return;
  }
  if (isDeepStrictEqual(present && { ...present }, wanted)) return;
  if (present) document.removeWithParents(PATH);
  if (wanted) {
    document.noteEmptyParents(PATH.slice(0, -1));
    document.add(PATH, wanted);
  }
  document.save();
}
