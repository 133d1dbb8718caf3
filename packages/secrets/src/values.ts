// What names and values look like, and what that says of whether they are secret.

/** A secret's place in a text. */
export interface Found {
  start: number;
  end: number;
  /** What it is, such as `GitHub token` or `DB_PASSWORD`. */
  name: string;
  /** True where the value's own form gives it away. Otherwise only what stands around it does. */
  isByShape?: boolean;
}

/** The places of a pattern's last group that took part, or else of its whole match. It needs the flags `dg`. */
export function matchesOf(
  text: string,
  pattern: RegExp,
  name: string,
  accepts: (value: string, lead: string) => boolean = () => true,
): Found[] {
  const found: Found[] = [];
  for (const { indices, index } of text.matchAll(pattern)) {
    const [start = 0, end = 0] = indices?.findLast(Boolean) ?? [];
    const value = text.slice(start, Math.min(end, start + 256));
    if (!isPlaceholder(value) && accepts(value, text.slice(index, start))) found.push({ start, end, name });
  }
  return found;
}

/** How much a sticky pattern matches at a place. */
export function lengthAt(text: string, at: number, pattern: RegExp): number {
  pattern.lastIndex = at;
  return pattern.exec(text)?.[0].length ?? 0;
}

/** `$NAME`, `${name}`, `$(command)`, `{{ name }}`, `<name>`, `%NAME%` or a mask: it stands for a secret, and is none. */
export const isPlaceholder = (value: string): boolean =>
  /^(?:\\?\$(?:[{(]|[A-Z_][A-Z\d_]*$|[a-z_]+$|\d$|env:)|#?\{|<|%\w+%$|%s$|\[(?:REDACTED|masked:)|[*.…•]+$|x{3,}$|your[_-])/.test(
    value,
  );

export const isPath = (value: string): boolean => /^(?:~|\.{1,2})\/|^\/(?:[a-z_.-]+\/)+[\w.-]*$|^\w+:\/\//.test(value);

/** Long, and switching between digits and letters, or between cases, as words do not. */
export function looksGenerated(value: string): boolean {
  if (value.length < 20 || !/^[\w+/=.~-]+$/.test(value) || !/\d/.test(value)) return false;
  const switches = value.slice(0, 256).match(/\d(?=[a-z])|[a-z](?=\d)/gi)?.length ?? 0;
  const capitals = value.slice(0, 256).match(/[a-z](?=[A-Z][a-z]?[A-Z\d])/g)?.length ?? 0;
  return switches + capitals >= 4;
}

/** A key of the right shape that says that it is none, as those in tests and manuals do. */
export const isDummy = (value: string): boolean =>
  /example|dummy|fake|placeholder|changeme|sample|your[_-]|(?:^|[_-])(?:test|mock)|x{6}|0{12}/.test(
    value.replace(/[A-Z]{4,}|[A-Z][a-z]{4,}/g, (word) => word.toLowerCase()),
  );

/** A word that says that the name is about a secret, and holds none. */
const ABOUT_A_SECRET =
  /^(?:files?|paths?|dir|folder|urls?|uri|host|endpoint|names?|ids?|arn|type|kind|alg|algorithm|format|length|len|size|min|max|count|limit|ttl|timeout|age|lifetime|expir\w*|header|prefix|field|param|env|var|cmd|command|helper|provider|method|mode|enabled|disabled|required|sock|store|backend|policy|pattern|regex|version|user|username|domain|scope|issuer|audience|rounds|reset|source|location|region|label|hint|prompt|error|message|descriptor)$/i;

export const isAboutSecret = (words: readonly string[]): boolean => words.some((word) => ABOUT_A_SECRET.test(word));

/** Every such name holds one of these, and looking for them spares most hooks the expressions. */
const NAME_HINTS = "pass secret key token pw pat auth credential salt pepper".split(" ");

/** Whether a variable or setting of this name holds a secret: `API_KEY_PROD` does, and `API_KEY_FILE` does not. */
export function isSecretName(name: string): boolean {
  const lower = name.toLowerCase();
  if (lower === "pwd" || lower === "oldpwd" || !NAME_HINTS.some((hint) => lower.includes(hint))) return false;
  const words = name.replace(/(?<=[a-z])(?=[A-Z])/g, "_").split(/[\W_]+/);
  const at = words.findLastIndex((word) =>
    /^(?:\w*(?:password|passwd|secret|apikey|token)|pass|passphrase|pwd|pw|pat|key|auth|credentials?|salt|pepper)\d*$/i.test(
      word,
    ),
  );
  return at >= 0 && !/publi(?:c|shable)/i.test(name) && !isAboutSecret(words.slice(at + 1));
}
