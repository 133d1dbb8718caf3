import { type Category, clean, MAX_NOTE_LENGTH, type NoteFile, toCategory } from "@capsule-hooks/memory";
import { cleanLines } from "@capsule-hooks/memory/internal";
import { UserError } from "@capsule-hooks/sdk";
import { parseDocument, stringify } from "yaml";
import { isPortablePath } from "./repository.ts";

/** A discovery as a file holds it. */
export interface SharedNote {
  category: Category;
  /** With its lines, as code needs. */
  text: string;
  author: string;
  /** Missing in a file that a person wrote without a date. */
  at: number | undefined;
  automatic: boolean;
  /** A bare path has no known content, and is taken as it is here and now. */
  files: (NoteFile | string)[];
}

const VERSION = 1;
const MAX_FILES = 32;
/** Otherwise the dashes are a rule, and what follows is text. */
const STARTS_WITH_FIELDS = /^\s*---[ \t]*\n(?:[ \t]*(?:#.*)?\n)*[ \t]*(?:["']?[\w-]+["']?\s*:|[{[]|---)/;
const FRONT_MATTER = /^\s*---[ \t]*\n(.*?)^---[ \t]*$/ms;

export function printNote({ category, text, author, at, automatic, files }: SharedNote): string {
  const fields = {
    version: VERSION,
    category,
    author,
    date: at === undefined ? undefined : new Date(at),
    automatic: automatic || undefined,
    files: files.length > 0 ? files : undefined,
  };
  return `---\n${stringify(fields, { lineWidth: 0 })}---\n\n${text}\n`;
}

/** Anyone who can commit may have written the file, so every field is checked and cleaned. */
export function parseNote(content: string): SharedNote {
  const source = content.replace(/\r\n?/g, "\n");
  if (/^(?:<{7}|>{7}) /m.test(source)) throw new UserError("It has a merge conflict. Resolve it.");
  const [matter = "", yaml = ""] = STARTS_WITH_FIELDS.test(source) ? (FRONT_MATTER.exec(source) ?? []) : [];
  const fields = fieldsOf(yaml);
  if (Number(fields.version) > VERSION) throw new UserError("A newer Capsule wrote it. Update capsule-hooks.");
  const category = toCategory(String(fields.category || "insight"));
  if (!category) throw new UserError("Its category is unknown. Use one that `ch log discovery --help` lists.");
  const text = cleanLines(source.slice(matter.length), 2 * MAX_NOTE_LENGTH);
  if (!text) throw new UserError("It has no text. Write the note below the front matter, or delete the file.");
  const date = String(fields.date);
  return {
    category,
    text,
    author: clean(String(fields.author ?? ""), 60) || "a teammate",
    at: (/^\d{4}\D/.test(date) && Date.parse(date)) || undefined,
    automatic: /^(?:true|yes)$/i.test(String(fields.automatic)),
    files: listOf(fields.files ?? fields.file)
      .slice(0, MAX_FILES)
      .flatMap(fileOf),
  };
}

function fieldsOf(yaml: string): Record<string, unknown> {
  try {
    // Every value stays text, so that a hash of digits is not taken for a number.
    const document = parseDocument(yaml, { schema: "failsafe" });
    if (document.errors[0]) throw document.errors[0];
    const entries = Object.entries(document.toJS({ maxAliasCount: 0 }) ?? {});
    return Object.fromEntries(entries.map(([key, value]) => [key.toLowerCase(), value]));
  } catch (error) {
    throw new UserError(`Its front matter is not YAML (${clean((error as Error).message, 80)}). Correct it.`);
  }
}

/** People also type the paths on one line, with commas between them. */
const listOf = (files: unknown): unknown[] => (typeof files === "string" ? files.split(/,\s+/) : [files ?? []].flat());

function fileOf(entry: unknown): SharedNote["files"] {
  const { path, hash } = (typeof entry === "string" ? { path: entry } : Object(entry)) as Record<string, unknown>;
  if (typeof path !== "string" || path === "" || path.length > 300 || !isPortablePath(path)) return [];
  return [typeof hash === "string" && /^[\da-f]{64}$/.test(hash) ? { path, hash } : path.replaceAll("\\", "/")];
}
