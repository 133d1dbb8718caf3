import { firstMatchOf } from "@capsule-hooks/text/internal";

/** A turn of phrase, which is found in any letter case. */
export class Phrase {
  readonly source: string;
  /** If it has any, each of its forms holds one of them. */
  cues: readonly string[] = [];
  #pattern: RegExp | undefined;

  /** Any of the forms will do. They are patterns in lower case, since one that ignores case is slow to compile. */
  constructor(...forms: string[]) {
    this.source = forms.join("|");
  }

  /** Looking for these pieces of words is far quicker than compiling the pattern, and most sentences have none. */
  cuedBy(...cues: string[]): this {
    this.cues = cues;
    return this;
  }

  test(text: string): boolean {
    return this.#find(text) !== undefined;
  }

  /** As the text has it. */
  foundIn(text: string): string | undefined {
    const found = this.#find(text);
    return found && text.slice(found.start, found.end);
  }

  takenFrom(text: string): string {
    const found = this.#find(text);
    return (found ? text.slice(0, found.start) + text.slice(found.end) : text).trim();
  }

  #find(text: string): { start: number; end: number } | undefined {
    // The lower case of this one letter is longer, and would shift the places.
    const lower = text.replaceAll("İ", "ı").toLowerCase();
    if (this.cues.length > 0 && !this.cues.some((cue) => lower.includes(cue))) return undefined;
    this.#pattern ??= new RegExp(this.source, "g");
    return firstMatchOf(this.#pattern, lower);
  }
}
