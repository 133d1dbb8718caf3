// Secrets that only the words around them give away. To cover another program or format, add a row.
import { type Found, isPath, isSecretName, looksGenerated, matchesOf } from "./values.ts";

/** A shell word, with its quotes left outside the group. */
const WORD = String.raw`(?:'([^'\n]{1,256})'|\\?"([^"\\\n]{1,256})\\?"|([^\s"'\x60\\;|&<>-][^\s"'\x60\\;|&<>]{0,255}))`;
/** The arguments between a program and one of its options. */
const ARGUMENTS = String.raw`(?: [^\n|;&]{0,600}?)?? `;
const USER = String.raw`["']?[^\s:"']{0,64}`;
const REST_OF_WORD = String.raw`([^\s"'\x60\\]{1,256})`;

/** A program with its marks, and what stands directly before the password that it is given. */
const PROGRAMS: readonly [marks: string, programs: string, option: string, value?: string][] = [
  ["mysql,mariadb,7z,unrar", String.raw`mysql\w{0,8}|mariadb[\w-]{0,8}|7za?|unrar`, "-p"],
  ["sshpass", "sshpass(?= -p)", "-p ?"],
  ["mongo,login", String.raw`mongo\w{0,8}|(?:docker|podman|buildah|skopeo|registry|az|oc|cf|oras) login`, "-p[ =]"],
  ["redis-cli,valkey", "redis-cli|valkey-cli", "(?:-a|--pass) "],
  ["sqlcmd,bcp,zip,mosquitto", "sqlcmd|bcp|(?:un)?zip|mosquitto_[ps]ub", "-P ?"],
  ["ldap", String.raw`ldap\w{3,8}`, "-w ?"],
  ["keytool,jarsigner", "keytool|jarsigner", "-(?:src|dest)?(?:store|key)pass "],
  ["openssl", "openssl", "(?:-pass(?:in|out|word)? pass:|-k )"],
  ["gh secret", "gh secret set", "(?:-b|--body)[ =]"],
  ["htpasswd", "htpasswd", String.raw`-\w{0,4}b\w{0,4} [^\s-]\S{0,200} \S{1,64} `],
  [
    "curl ,http ,https ",
    "curl|https?",
    `(?:-[a-zA-Z]{0,6}[uU]|-a|--(?:proxy-)?user|--auth)[ =]?${USER}:(?!//)`,
    REST_OF_WORD,
  ],
  ["smbclient", "smbclient", `-U ?${USER}%`, REST_OF_WORD],
];

const NOUN_MARKS = ["pass", "secret", "token", "key"];
const NOUN = "pass(?:word|phrase|wd|code)|secret|token|(?:api|access|secret|private|license)[ _-]?key";

interface Rule {
  /** Each match holds one of these, in lower case. Most texts hold none, and are spared compiling the pattern. */
  marks: readonly string[];
  /** A further test of the lower case, where the marks are common and the pattern is costly. */
  hint?: RegExp;
  name: string;
  /** Putting all of them together would cost a hook more than its search. */
  pattern(): string;
  flags?: string;
  accepts?(value: string, lead: string): boolean;
}

/** The last name before the value is that of a secret. */
const followsSecretName = (value: string, lead: string): boolean => {
  const names = lead.replace(/\bvalue\b.*$/is, "").match(/[\w.-]+/g) ?? [];
  return isSecretName(names.at(-1) ?? "") && !/^(?:key|auth|pass)\d*$/i.test(names.at(-1) ?? "") && !isPath(value);
};

/** In a sentence, a plain word is mostly what is said about the secret: "the password is wrong". */
const isNoPlainWord = (value: string): boolean =>
  /[\d!@#$%^*+]|[a-z][A-Z]\w*[A-Z]/.test(value) && value.length >= 6 && !isPath(value);

/** As in `docker run --name mongo -p 27017:27017`. */
const isNoPortMapping = (value: string): boolean => !/^(?:[\d.]+:){1,2}\d+(?:\/\w+)?$/.test(value);

/** Below a prompt comes whatever the program prints, so only what looks like nothing else is taken for the answer. */
function isSecretOnItsOwn(value: string, lead: string): boolean {
  if (isPath(value) || /^[\w.-]+=[^=]/.test(value)) return false;
  const isPrompt = /^(?:Password|(?:[Ee]nter|New|Retype|Confirm|'s)\b.*):\s*$/s.test(lead);
  if (looksGenerated(value)) return !(isPrompt && /^[a-f\d-]+$|\//.test(value));
  if (!/pass/i.test(lead) || !/^(?=.*\d)(?=.*[a-z])[^/:()[\]<>]{6,}$/i.test(value) || /\.\w+$/.test(value))
    return false;
  return !isPrompt || (/[a-z]/.test(value) && /[A-Z]/.test(value) && value.length >= 8);
}

const SAID_OF_A_PASSWORD =
  /(?:ed|ing|ly|ble|ive|ent|al|ory|ary|less|ful)$|^(?:in)?(?:correct|valid|secure)$|^(?:wrong|right|empty|blank|unset|unknown|known|hidden|shown|given|weak|strong|short|long|fine|good|safe|secret|null|none|there|here|below|above|same|stale|gone|lost|kept|set|reset|read|true|false|plaintext|public|private|random|ready|something|text)$/i;

/** Made on first use: most hooks that load this module look at a path, or at nothing. */
const makeRules = (): Rule[] => [
  ...PROGRAMS.map(([marks, programs, option, value = WORD]) => ({
    marks: marks.split(","),
    name: "password",
    pattern: () => String.raw`(?<![\w.-])(?:${programs})${ARGUMENTS}${option}${value}`,
    accepts: isNoPortMapping,
  })),
  {
    marks: ["-stdin", "sudo -s", "--with-token"],
    name: "password",
    pattern: () =>
      String.raw`\b(?:echo|printf)(?: -n| '?%s'?)? ${WORD} ?\|\s{0,80}(?:sudo -S|[^\n|;&]{0,200}?--(?:password-stdin|with-token))`,
  },
  {
    marks: ["password", "identified"],
    name: "password",
    pattern: () =>
      String.raw`\b(?:(?:(?:with|login|encrypted|(?:user|role) \S{1,64})\s{1,80}password\s{0,80}|password\()|identified\s{1,80}(?:with \w{1,40}\s{1,80})?by\s{1,80})\\?['"]([^'"\n\\]{1,256})`,
    flags: "i",
  },
  {
    marks: ["password "],
    hint: /machine |login /,
    name: "password",
    pattern: () =>
      String.raw`(?:\bmachine \S{1,256}|\bdefault)\s{1,16}(?:login \S{1,256}\s{1,16})?password ${WORD}|^[ \t]{0,16}login \S{1,256}\s{1,16}password ${WORD}`,
    flags: "m",
  },
  {
    marks: ["sig=", "signature=", "key=", "code=", "jwt="],
    name: "signature",
    pattern: () => String.raw`(?:[?&]|&amp;)(?:sig|(?:x-\w{3,4}-)?signature|key|code|jwt)=([\w%+/=.~-]{6,2048})`,
    flags: "i",
    accepts: (value, lead) => /sig/i.test(lead) || (value.length >= 16 && /\d/.test(value)),
  },
  {
    marks: ["pwd="],
    name: "password",
    pattern: () => String.raw`; ?pwd=(?:\{([^}\n]{1,256})\}|([^\s;"'\x60\\$(]{1,256})(?=[;"'\x60\\]|$))`,
    flags: "im",
    accepts: (value) => !isPath(value),
  },
  {
    marks: ["</"],
    name: "password",
    pattern: () =>
      String.raw`<[\w:.-]{3,64}(?= |>)(?: [^<>\n]{0,100})?>\s{0,200}(?:<!\[CDATA\[\s{0,200})?([^<>\s\]]{1,4096})(?:\s{0,200}\]\]>)?\s{0,200}</`,
    accepts: (value, lead) =>
      followsSecretName(value, lead.replace(/[ >].*/s, "")) && (/pass|secret/i.test(lead) || value.length >= 8),
  },
  {
    marks: ["</key>", "</name>"],
    name: "password",
    pattern: () =>
      String.raw`<(?:key|name)>[\w.:-]{3,64}</(?:key|name)>\s{0,200}<(?:string|value)>\s{0,200}([^<>\s]{1,4096})\s{0,200}</`,
    accepts: (value, lead) => followsSecretName(value, lead.replace(/<\/.*/s, "")),
  },
  {
    marks: ['"--', "'--", "- --"],
    name: "password",
    pattern: () =>
      String.raw`(?:["']|- )--(?!no-)[\w-]{0,30}(?:password|token|secret|api-key)(?:["'],\s{0,80}["']|["']?\r?\n[ \t]{0,80}- ["']?)([^\s"'-][^\s"']{0,255})(?=["']|\r?$)`,
    flags: "m",
    accepts: isNoPlainWord,
  },
  {
    marks: ["value"],
    hint: /\bvalue["']? ?[=:]/,
    name: "password",
    pattern: () =>
      String.raw`\b(?:name|key)"? ?[=:] ?["']?[\w.:-]{3,64}["']?,?\s{1,40}"?value"? ?[=:] ?(?:(?:[|>][+-]?)?\r?\n[ \t]{1,80}(?!\S{1,80}:\s))?${WORD}`,
    flags: "i",
    accepts: followsSecretName,
  },
  {
    marks: ["env ", "set ", "setx ", "config "],
    name: "password",
    pattern: () =>
      String.raw`\b(?:ENV|SetEnv|setenv|setx|set(?: -\w{1,3})?|config(?! set)(?: --\w{1,10})?) {1,8}[\w./:@-]{0,100}?[\w.-]{3,64} {1,8}(?!=)${WORD}`,
    // In "set password rules", the name is a plain word.
    accepts: (value, lead) =>
      followsSecretName(value, lead) && (/[_.A-Z]\S*\s+["']?$/.test(lead) || isNoPlainWord(value)),
  },
  {
    marks: NOUN_MARKS,
    hint: /\*\*|__|\|/,
    name: "password",
    pattern: () =>
      String.raw`(?:(?:\*\*|__)[\w -]{0,30}(?:${NOUN})(?::(?:\*\*|__)|(?:\*\*|__) ?:)|\| {0,8}(?:${NOUN}) {0,30}\|) {0,8}\x60?([^\s\x60|]{4,256})(?:\x60| {0,30}(?:\||$)|(?<=\S{0,256}\d\S{0,256}))`,
    flags: "im",
    accepts: (value, lead) => isNoPlainWord(value) || (/^[^|]*pass/i.test(lead) && !SAID_OF_A_PASSWORD.test(value)),
  },
  {
    marks: NOUN_MARKS,
    name: "password",
    pattern: () =>
      String.raw`\b(?:${NOUN})(?:(?: (?:for|of|to|on)(?: \S{1,40}){1,3}?)? (?:is|was|to)(?: now| still)?:?|(?<= key):)? {1,4}["'\x60]?([^\s"'\x60]{0,255}[^\s"'\x60.,;:)])(?=["'\x60.,;:)]{0,3}(?:\s|$))`,
    flags: "i",
    accepts: (value, lead) =>
      isNoPlainWord(value) &&
      /^[^(=[]*$/.test(value) &&
      (/\b(?:is|was|to)\b|:|^pass/i.test(lead) ? true : value.length >= 20),
  },
  {
    marks: ["password", "passphrase"],
    name: "password",
    pattern: () =>
      String.raw`\bpass(?:word|phrase)(?: (?:for|of|to|on)(?: \S{1,40}){1,3}?)? (?:is|was)(?: now| still)?:? (?:["'\x60]([^\n"'\x60]{1,256})["'\x60]|([a-z][a-z-]{3,64})(?=[.,;!]? *$|[.,;!] ))`,
    flags: "im",
    accepts: (value) => !SAID_OF_A_PASSWORD.test(value),
  },
  {
    marks: NOUN_MARKS,
    hint: /(?:pass[a-z]{2,6}|secret|token|key)(?: [fot][^\n]{3,130})?(?: is:?|\**:\**) *\r?\n/,
    name: "password",
    pattern: () =>
      String.raw`(?:\b(?:enter|new|retype|confirm) |'s )?\b(?<!\b(?:if|elif|while|not) |\.)(?:${NOUN})(?: (?:for|of|to|on)(?: \S{1,40}){1,3}?)?(?: is:?|(?:\*\*)?:(?:\*\*)?) {0,8}\r?\n\s{0,80}(?:\x60{3}\w{0,12}\r?\n)?\x60?([^\s"'\x60]{5,4096}[^\s"'\x60.,;:])\x60?\.? {0,8}\r?$`,
    flags: "im",
    accepts: isSecretOnItsOwn,
  },
];

let rules: Rule[] | undefined;
const patterns = new Map<Rule, RegExp>();

export function findByContext(text: string, lowerCase: string): Found[] {
  rules ??= makeRules();
  return rules
    .filter(({ marks, hint }) => marks.some((mark) => lowerCase.includes(mark)) && (hint?.test(lowerCase) ?? true))
    .flatMap((rule) => {
      const pattern = patterns.get(rule) ?? new RegExp(rule.pattern(), `dg${rule.flags ?? ""}`);
      patterns.set(rule, pattern);
      return matchesOf(text, pattern, rule.name, rule.accepts);
    });
}
