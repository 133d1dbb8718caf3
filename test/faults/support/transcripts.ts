import { randomUUID } from "node:crypto";
import { join } from "node:path";

export const SESSION = "11111111-1111-4111-8111-111111111111";

/** Writes a session of one prompt and these tool calls as the client would, and returns its path. */
export function writeSession(project, calls) {
  const records = [
    { type: "user", message: { role: "user", content: "go" } },
    ...calls.flatMap(({ name, input, text = "ok", output }, index) => {
      const id = `toolu_${index}`;
      const result = { type: "tool_result", tool_use_id: id, content: text };
      return [
        { type: "assistant", message: { id, role: "assistant", content: [{ type: "tool_use", id, name, input }] } },
        { type: "user", message: { role: "user", content: [result] }, toolUseResult: output },
      ];
    }),
  ].map((record, index) => ({
    uuid: randomUUID(),
    sessionId: SESSION,
    cwd: project.root,
    // Its Write keeps line ends, so the transcript alone proves an original.
    version: "2.0.50",
    timestamp: new Date(Date.now() - 60_000 + index).toISOString(),
    ...record,
  }));
  const folder = join(project.home, ".claude/projects", project.root.replace(/[^a-zA-Z0-9]/g, "-"));
  const lines = records.map((record, at) => JSON.stringify({ parentUuid: records[at - 1]?.uuid ?? null, ...record }));
  project.write(join(folder, `${SESSION}.jsonl`), `${lines.join("\n")}\n`);
  return join(folder, `${SESSION}.jsonl`);
}

/** Changes a file, and returns the call that did. */
export function rewrite(project, name, content) {
  const [filePath, originalFile] = [project.path(name), project.read(name)];
  project.write(name, content);
  const output = { type: "update", filePath, content, originalFile };
  return { name: "Write", input: { file_path: filePath, content }, output };
}
