interface Replacement {
  old_string: string;
  new_string: string;
  replace_all?: boolean;
}

/** The inputs of the client's own tools, under the keys that the tools use. */
export interface ToolInputs {
  Bash: { command: string; description?: string; timeout?: number; run_in_background?: boolean };
  Read: { file_path: string; offset?: number; limit?: number };
  Write: { file_path: string; content: string };
  Edit: { file_path: string } & Replacement;
  MultiEdit: { file_path: string; edits: Replacement[] };
  NotebookEdit: { notebook_path: string; new_source: string; cell_id?: string; edit_mode?: string };
  Grep: { pattern: string; path?: string; glob?: string; type?: string; output_mode?: string };
  Glob: { pattern: string; path?: string };
  WebFetch: { url: string; prompt: string };
  Agent: { description: string; prompt: string; subagent_type?: string };
  TodoWrite: { todos: { content: string; status: string }[] };
  TaskCreate: { subject: string; description?: string };
  TaskUpdate: { taskId: string; subject?: string; status?: string };
}

/** The text that a call cannot be judged without. The client refuses such a call too. */
export const REQUIRED_TOOL_TEXT: Readonly<Record<string, readonly string[]>> = {
  Bash: ["command"],
  Read: ["file_path"],
  Write: ["file_path"],
  Edit: ["file_path"],
  MultiEdit: ["file_path"],
  NotebookEdit: ["notebook_path"],
  Grep: [],
};
