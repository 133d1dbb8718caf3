import { lookUpIn, splitArguments } from "../arguments.ts";
import type { Command } from "../types.ts";
import { type Access, changes, deletes, edits, filesInPatch, ifPresent, type Reader, reads } from "./access.ts";
import { git } from "./git.ts";
import { codeAccesses } from "./inline-code.ts";
import { INTERPRETER, interpreter } from "./interpreters.ts";
import { cloudCopy, copy, curl, link, move, remoteCopy, tar, unzip, wget, zip } from "./transfers.ts";

const operandsOf = ({ args }: Command, valued = ""): string[] => splitArguments(args, valued).operands;

/** The options of viewers whose value would otherwise pass for a file. */
const VIEWER_OPTIONS: Readonly<Record<string, string>> = {
  head: "-n -c --lines --bytes",
  tail: "-n -c -s --lines --bytes",
  cut: "-d -f -c -b",
  nl: "-b -n -s -v -w",
  bat: "-l -r --language --line-range",
  batcat: "-l -r --language --line-range",
  paste: "-d",
  join: "-t -1 -2 -j",
  column: "-s -c",
  fold: "-w",
  fmt: "-w",
  od: "-A -t -N -j",
  hexdump: "-n -s",
  strings: "-n",
  split: "-l -b -n",
};

const viewer: Reader = (command) =>
  reads(operandsOf(command, Object.hasOwn(VIEWER_OPTIONS, command.program) ? VIEWER_OPTIONS[command.program] : ""));

const writer: Reader = (command) => changes(operandsOf(command));

/** Reads its operands, and writes what `-o` names. */
const converter: Reader = ({ args }) => {
  const { operands, values } = splitArguments(args, "-o --output -i --input");
  return [...ifPresent(reads([...operands, ...values("-i --input")])), ...changes(values("-o --output"))];
};

/** `uniq in out` */
const inToOut: Reader = (command) => {
  const operands = operandsOf(command, "-f -s -w -c -l");
  return [...reads(operands.slice(0, 1)), ...changes(operands.slice(1))];
};

const remover: Reader = ({ args }) => {
  const { operands, has } = splitArguments(args);
  return deletes(operands, has("-r -R --recursive"));
};

const compressor: Reader = ({ args }) => {
  const { operands, has } = splitArguments(args);
  return has("-c --stdout -k --keep -l -t") ? reads(operands) : deletes(operands);
};

const compare: Reader = ({ program, args }) => {
  const { operands, has } = splitArguments(args, "-x --exclude -I -L --label");
  return has("-q --brief --quiet --silent") || (program === "cmp" && !has("-l -b")) ? [] : reads(operands);
};

const formatter: Reader = ({ args }) => {
  const { operands, has } = splitArguments(args, "--ignore-path --ignore-pattern --config");
  return has("-w --write --fix") ? ifPresent(edits(operands)) : [];
};

const sed: Reader = ({ args }) => {
  // The suffix in `-i.bak` is not more options.
  const plain = args
    .filter((arg, at) => arg !== "" || !args[at - 1]?.endsWith("i"))
    .map((arg) => arg.replace(/^(-[Enrsuz]*i).+/, "$1"));
  const { operands, has, values } = splitArguments(plain, "-e -f --expression --file");
  const scripts = has("-e -f --expression --file") ? values("-e --expression") : operands.splice(0, 1);
  const named = scripts.flatMap((script) => [...script.matchAll(/(?:^|[\d$/;{])\s?g?([rRwW]) +([^\s/][^\s;}]*)$/gm)]);
  return [
    ...(has("-i -I --in-place") ? edits : reads)(operands),
    ...named.flatMap(([, letter = "", path = ""]) => (/r/i.test(letter) ? reads : changes)([path])),
  ];
};

const awk: Reader = ({ args }) => {
  const { operands, has, values } = splitArguments(args, "-f -v -F -i --file");
  const [script = ""] = has("-f --file") ? [] : operands.splice(0, 1);
  const files = operands.filter((operand) => !/^\w+=/.test(operand));
  const named = [...script.matchAll(/(getline[\w $]{0,40}<|print[^;{}>]{0,200}>>?)\s*"([^"]+)"/g)];
  return [
    ...(values("-i").includes("inplace") ? edits : reads)(files),
    ...named.flatMap(([, how = "", path = ""]) => (how.startsWith("getline") ? reads : changes)([path])),
    ...(script.includes("system") ? codeAccesses(script) : []),
  ];
};

/** The first operand is a filter, which may well be `.env`. */
const jq: Reader = ({ program, args }) => {
  const takesPair = (at: number): boolean => /^--(?:arg|argjson|rawfile|slurpfile)$/.test(args[at] ?? "");
  const loaded = args.filter((_, at) => takesPair(at - 2) && args[at - 2]?.endsWith("file"));
  const rest = args.filter((_, at) => !takesPair(at - 1) && !takesPair(at - 2));
  const { operands, has } = splitArguments(rest, "--indent -o -p -I");
  if (program === "yq" && /^(?:e|ea|eval|eval-all)$/.test(operands[0] ?? "")) operands.shift();
  const onlyFile = program === "yq" && operands.length === 1 && /^[^.].*\.\w+$/.test(operands[0] ?? "");
  const files = onlyFile || has("-f --from-file") ? operands : operands.slice(1);
  return [...reads(loaded), ...(has("-i --inplace --in-place") ? edits : reads)(files)];
};

const dd: Reader = ({ args }) => {
  const value = (key: string): string[] => args.filter((arg) => arg.startsWith(key)).map((arg) => arg.slice(3));
  return [...reads(value("if=")), ...changes(value("of="))];
};

const openssl: Reader = ({ args }) => {
  const after = (option: RegExp): string[] => args.filter((_, at) => option.test(args[at - 1] ?? ""));
  const showsOnlyPublicPart =
    args.includes("-pubout") || (/^(?:x509|req|crl)$/.test(args[0] ?? "") && args.includes("-noout"));
  return [
    ...(showsOnlyPublicPart ? [] : reads(after(/^-in$/))),
    ...after(/^-(?:key)?out$/).map((path): Access => ({ does: "change", path, from: "generator" })),
  ];
};

const sshKeygen: Reader = ({ args }) => {
  const { has, values } = splitArguments(args, "-f -t -b -C -N -P -E -m");
  if (has("-l -y -e -F -R -B -L -Y")) return [];
  return values("-f").map((path) => ({ does: "change", path, from: "generator" }));
};

const patch: Reader = ({ args, input = "" }) => {
  const { operands, has } = splitArguments(args, "-i -p -d -o");
  if (has("--dry-run")) return [];

  return edits(operands.length > 0 ? operands.slice(0, 1) : filesInPatch(input));
};

/** Codex's own program, which takes its patch as an argument or on stdin. */
const applyPatch: Reader = ({ args, input = "" }) => {
  const steps = (args[0] ?? input).matchAll(
    /^[ \t]*\*\*\* (Add|Update|Delete) File: *(.+)(?:\r?\n\*\*\* Move to: *(.+))?/gm,
  );
  return [...steps].flatMap(([, verb, named = "", target]): Access[] => {
    const path = named.trim();
    if (target) return [...deletes([path]), ...changes([target.trim()])];
    return verb === "Delete" ? deletes([path]) : verb === "Add" ? changes([path]) : edits([path]);
  });
};

/** The commands of python-dotenv, dotenv-cli and dotenvx that show or set values. Those that run a program are wrappers. */
const dotenv: Reader = ({ args }) => {
  const { operands, has, values } = splitArguments(args, "-e -f -p --file --env-file");
  const [subcommand = ""] = operands;
  const named = values("-e -f --file --env-file");
  const files = named.length > 0 ? named : [".env"];
  if (/^(?:set|unset|encrypt|decrypt)$/.test(subcommand)) return changes(files);
  return has("-p") || /^(?:get|list)$/.test(subcommand) ? reads(files) : [];
};

const json: Reader = ({ args }) => {
  const { has, values } = splitArguments(args, "-f -e -c");
  return (has("-I --in-place") ? edits : reads)(values("-f"));
};

const TABLE: readonly [names: string, reader: Reader][] = [
  [
    `cat bat batcat tac nl head tail less more most view pg wdiff zcat zless bzcat xzcat strings od hexdump hd cut paste join
    comm column fold fmt pr rev expand unexpand sdiff diff3 colordiff delta difft vimdiff split csplit look base32
    basenc pygmentize highlight glow xclip xsel gpg age envsubst m4 dasel gron csvlook lolcat pv xmllint uuencode`,
    viewer,
  ],
  ["diff cmp", compare],
  ["sh bash zsh dash", (command) => reads(operandsOf(command).slice(0, 1))],
  ["touch", (command) => operandsOf(command, "-r -d -t").map((path) => ({ does: "touch", path }))],
  ["rename", (command) => deletes(operandsOf(command).slice(1))],
  ["pnpm yarn", (command) => (command.args[0] === "rimraf" ? deletes(operandsOf(command).slice(1), true) : [])],
  ["unzip", unzip],
  ["find", ({ args }) => reads(args.filter((_, at) => args[at - 1] === "-files0-from"))],
  ["sort shuf base64 iconv pandoc", converter],
  ["uniq xxd", inToOut],
  ["tee sponge vi vim nvim nano pico emacs ed ex micro hx sudoedit dos2unix unix2dos", writer],
  ["truncate", (command) => changes(operandsOf(command, "-r --reference -s --size"))],
  ["dotenv dotenvx", dotenv],
  ["json", json],
  ["sd replace-in-file", (command) => edits(operandsOf(command).slice(2))],
  ["rm unlink shred srm", remover],
  ["rimraf trash trash-put del-cli", (command) => deletes(operandsOf(command), true)],
  ["gzip bzip2 xz zstd", compressor],
  ["prettier eslint biome", formatter],
  ["source .", ({ args }) => args.slice(0, 1).map((path) => ({ does: "load", path }))],
  ["gh", ({ args }) => (args[0] === "gist" ? reads(splitArguments(args, "-d --desc -f --filename").operands) : [])],
  ["sed gsed", sed],
  ["awk gawk mawk nawk", awk],
  ["jq yq gojq jaq", jq],
  ["cp install ditto", copy],
  ["scp rsync", remoteCopy],
  ["aws gsutil docker podman kubectl", cloudCopy],
  ["mv", move],
  ["ln", link],
  ["tar bsdtar", tar],
  ["zip 7z", zip],
  ["curl http", curl],
  ["wget", wget],
  ["dd", dd],
  ["openssl", openssl],
  ["ssh-keygen", sshKeygen],
  ["patch", patch],
  ["apply_patch applypatch", applyPatch],
  ["git", git],
];

const readerOf = lookUpIn(TABLE);

/** What a program does to the files in its arguments. Nothing is assumed of a program that is not known. */
export function accessesOf(command: Command): Access[] {
  const reader = readerOf(command.program) ?? (INTERPRETER.test(command.program) ? interpreter : undefined);
  return reader?.(command) ?? [];
}
