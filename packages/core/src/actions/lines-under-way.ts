import type { ShellCall } from "@capsule-hooks/protocol/internal";
import type { ParsedLine } from "@capsule-hooks/shell/internal";
import type { ActionData } from "./data.ts";
import type { LineFiles } from "./line-files.ts";

/** What a command line is expected to do. */
export interface Foreseen {
  whole: ActionData<"shell">;
  line: ParsedLine;
  files: LineFiles;
  /** It has no word, such as a glob, whose meaning depends on the files. */
  isPlain: boolean;
}

/** A call that is blocked never ends, so the oldest is dropped. */
const MAX_LINES = 32;

const keyOf = ({ syntax, background, cwd, commandLine }: ShellCall): string =>
  `${syntax} ${background} ${cwd}\0${commandLine}`;

/** The lines that will read the same after their call as before it, so that a resident host reads them once. */
export class LinesUnderWay {
  readonly #lines = new Map<string, Foreseen>();

  begin(call: ShellCall, foreseen: Foreseen): void {
    if (!foreseen.isPlain || !foreseen.whole.readOnly || foreseen.line.endCwd !== call.cwd) return;
    this.#lines.set(keyOf(call), foreseen);
    if (this.#lines.size > MAX_LINES) this.#lines.delete(this.#lines.keys().next().value as string);
  }

  end(call: ShellCall): Foreseen | undefined {
    const key = keyOf(call);
    const foreseen = this.#lines.get(key);
    this.#lines.delete(key);
    return foreseen;
  }
}
