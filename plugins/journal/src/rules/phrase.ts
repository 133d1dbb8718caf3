import { firstMatchOf } from "@capsule-hooks/text/internal";

/** A turn of phrase, which is found in any letter case. */
export class Phrase {
  readonly #source: string;
  #pattern: RegExp | undefined;

  /** Any of the forms will do. They are patterns in lower case, since one that ignores case is slow to compile. */
  constructor(...forms: string[]) {
    this.#source = forms.join("|");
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
    this.#pattern ??= new RegExp(this.#source, "g");
    // The lower case of this one letter is longer, and would shift the places.
    return firstMatchOf(this.#pattern, text.replaceAll("İ", "ı").toLowerCase());
  }
}
