// Which source files share a chunk. Loading a chunk has a fixed cost, however small it is. So what every call loads is
// one chunk, and so is each set of files that a common hook loads together. The rest are cut where they are imported.

/** By chunk, and then by folder: the names of the files. A folder starts with its package, and leaves out `src`. */
const TOGETHER = {
  host: {
    ch: "main",
    copies: "internal",
    "critical-file-guard": "index",
    secrets: "files",
    shell: "arguments",
    source: "secret-files",
  },
  shell: {
    "core/actions": "line-files shell-actions",
    shell: "limits plain types wrappers",
    "shell/powershell": "load",
    "shell/programs": "access code-tokens git inline-code interpreters printed read-only search table transfers",
  },
  policy: { "critical-file-guard": "handlers policy survey unmasked" },
  masking: { "critical-file-guard": "masker masking", secrets: "mask" },
  secrets: { secrets: "contexts continuations detect named-values redact shapes values wrapped-values" },
  work: { memory: "text", "memory/sessions": "work" },
  sessions: {
    capsule: "hooks index last-sent",
    journal: "hooks index suggest waiting",
    "journal/document": "changed",
    "journal/history": "backlog",
    "journal/recall": "unasked",
    "journal/rules": "cue",
    memory: "store",
    "memory/history": "passage",
    "memory/notes": "note",
    "memory/sessions": "events log open-tasks record recorder session told",
  },
  checkpoints: { "file-history": "cg edits index", snapshots: "authorship copies gauge layout records watched" },
  database: { store: "binding checkpoint connection database files migrate pool strays", "start-up": "libsql" },
  recall: {
    journal: "offers",
    "journal/history": "offers",
    "memory/history": "bearing postings present quotes schema table",
    "memory/notes": "files match merge open reader table",
    "memory/search": "query relevance terms words",
    "transcript/clients": "names",
  },
  rules: { "journal/rules": "catch conventions phrase phrases" },
  turn: {
    "journal/history": "turn-end",
    "memory/history": "bookmark digest errors forgotten own-commands turn",
    transcript: "lines open-file prompts reader records source-at",
    "transcript/clients/claude": "exchanges",
  },
};

const filesOf = (folders) =>
  Object.entries(folders).flatMap(([folder, names]) => {
    const [owner, ...below] = folder.split("/");
    return names.split(" ").map((name) => ["", owner, "src", ...below, `${name}.ts`].join("/"));
  });

const isFile = (id, file) => id.replaceAll("\\", "/").endsWith(file);

export const groups = Object.entries(TOGETHER).map(([name, folders]) => ({
  name,
  test: (id) => filesOf(folders).some((file) => isFile(id, file)),
  // What the others import may be another hook's too, which is not to load all this.
  includeDependenciesRecursively: name === "host",
}));

/** A file that has moved would only slow a hook down, and a cycle would fail only in one order of loading. */
export function checkChunks(output) {
  const ids = output.flatMap((chunk) => chunk.moduleIds ?? []);
  const missing = Object.values(TOGETHER)
    .flatMap(filesOf)
    .find((file) => !ids.some((id) => isFile(id, file)));
  if (missing) throw new Error(`${missing} is not in the bundle. Correct it in apps/ch/chunks.mjs.`);

  const importsOf = new Map(output.map(({ fileName, imports = [] }) => [fileName, imports]));
  const cleared = new Set();
  const visit = (name, path) => {
    if (path.includes(name))
      throw new Error(`These chunks import each other: ${[...path, name].join(" → ")}. See apps/ch/chunks.mjs.`);
    if (cleared.has(name)) return;
    for (const next of importsOf.get(name) ?? []) visit(next, [...path, name]);
    cleared.add(name);
  };
  for (const name of importsOf.keys()) visit(name, []);
}
