// The matters on which projects have conventions. A bare "use tabs" is a rule and "use recursion" is not, and only
// the subject tells them apart.
import { Phrase } from "./phrase.ts";

/** Choices of which a project makes one. */
export interface Family {
  members: string[];
  /** Words that only say what the choice is for, as in "tabs for indentation". */
  about: string[];
  /** It is made for a whole project, and hardly ever for one task. */
  projectWide: boolean;
}

const family = (projectWide: boolean, members: string, about = ""): Family => ({
  members: members.split(" "),
  about: about.split(" "),
  projectWide,
});

const PACKAGES = "package packages manager dependency dependencies install installs installing";
const TESTS = "test tests testing runner framework";

export const FAMILIES: readonly Family[] = [
  family(true, "npm pnpm yarn bun", PACKAGES),
  family(true, "pip uv poetry pipenv conda pdm", `${PACKAGES} python`),
  family(true, "maven gradle", "build builds"),
  family(true, "jest vitest mocha jasmine ava", TESTS),
  family(true, "pytest unittest", TESTS),
  family(true, "rspec minitest", TESTS),
  family(true, "playwright cypress selenium puppeteer", `${TESTS} e2e browser`),
  family(true, "prettier biome dprint", "format formatting formatter"),
  family(true, "eslint biome oxlint", "lint linting linter"),
  family(true, "black ruff yapf autopep8", "format formatting formatter"),
  family(true, "flake8 ruff pylint", "lint linting linter"),
  family(true, "grep ripgrep rg", "search searching"),
  family(true, "const var"),
  family(true, "docker podman", "container containers"),
  family(true, "tabs spaces", "indent indents indentation indenting"),
  family(true, "single-quotes double-quotes", "string strings"),
  family(true, "camelcase snake-case kebab-case pascalcase", "name names naming"),
  family(true, "named-exports default-exports"),
  family(true, "absolute-imports relative-imports"),
  family(true, "esm commonjs", "module modules"),
  family(true, "lf crlf", "line endings"),
  family(true, "british american australian canadian", "spelling english"),
  family(false, "english german french spanish portuguese italian dutch polish russian chinese japanese korean"),
  family(false, "typescript javascript"),
  family(false, "webpack vite esbuild rollup parcel rspack", "build builds bundler bundling"),
  family(false, "postgres mysql mariadb sqlite mongodb", "database db"),
  family(false, "prisma drizzle typeorm sequelize knex", "orm database db"),
  family(false, "axios fetch ky", "http request requests client calls"),
  family(false, "moment dayjs date-fns luxon", "date dates"),
  family(false, "redux zustand mobx jotai", "state management"),
  family(false, "tailwind bootstrap styled-components css-modules", "css style styles styling"),
  family(false, "react vue svelte angular", "frontend ui framework"),
  family(false, "main master develop trunk", "branch"),
  family(false, "rebase merge"),
];

/** A piece of a choice's name, its spellings, and the one that it has in `FAMILIES`. The piece spares the pattern. */
const SPELLINGS: [cue: string, spellings: RegExp, plain: string][] = [
  ["quot", /\b(single|double)[ -]quot\w+/g, "$1-quotes"],
  [" export", /\b(named|default) exports?\b/g, "$1-exports"],
  [" import", /\b(absolute|relative) import( path)?s?\b/g, "$1-imports"],
  ["case", /\b(snake|kebab)[ _]?case\b/g, "$1-case"],
  ["case", /\b(camel|pascal)[ -]case\b/g, "$1case"],
  ["space", /\b(\d)[ -]spaces?\b/g, "$1 spaces"],
  ["space", /\btwo[ -]spaces?\b/g, "2 spaces"],
  ["space", /\bfour[ -]spaces?\b/g, "4 spaces"],
  ["css", /\bcss modules\b/g, "css-modules"],
  ["postgres", /\bpostgresql\b/g, "postgres"],
];

/** Gives each choice that has several spellings, or several words, its one name. */
export const withPlainNames = (text: string): string =>
  SPELLINGS.reduce(
    (plain, [cue, spellings, name]) => (plain.includes(cue) ? plain.replace(spellings, name) : plain),
    text.toLowerCase(),
  );

const habit = (forms: string, cues: string): Phrase =>
  new Phrase(`(?<![\\w-])(?:${forms})(?![\\w-])`).cuedBy(...cues.split(" "));

/** Habits of style and conduct, on which people correct an assistant for good. */
export const HABITS: readonly Phrase[] = [
  habit(
    "comments|docstrings|jsdoc|emojis?|em[ -]?dashes|semicolons|trailing (?:commas|whitespace)|abbreviations",
    "comments doc emoji dashes semicolons trailing abbreviations",
  ),
  habit(
    "type (?:hints|annotations|assertions|casts)|`any`|any types?|ts-ignore|eslint-disable|non-null assertions",
    "type `any` ts-ignore eslint non-null",
  ),
  habit(
    "console\\.logs?|print statements|magic numbers|inline styles|barrel files|wildcard imports|early returns|guard clauses",
    "console statements magic inline barrel wildcard early clauses",
  ),
  habit(
    "(?:arrow|pure) functions|(?:class|function|functional) components|async/await|f-strings|pathlib|try/catch",
    "functions components /await f-strings pathlib /catch",
  ),
  habit(
    "(?:commit|pr) (?:messages|titles|descriptions)|conventional commits|co-author\\w*(?:-by)?|force[ -]push",
    "messages titles descriptions conventional co-author push",
  ),
  habit(
    "(?:variable|function|file|branch|test|class) names|filenames|sentence case|title case|oxford commas?",
    "names case oxford",
  ),
  habit(
    "your (?:answers|replies|responses|explanations)|summaries|apolog\\w+|without (?:asking|my|permission)|unless i",
    "your summaries apolog without unless",
  ),
];

const wordsOf = (plain: string): string[] => plain.split(/[^\w-]+/);

// "Black" is a colour far more often than it is a formatter.
const isProjectChoice = (word: string): boolean =>
  word !== "black" && FAMILIES.some(({ members, projectWide }) => projectWide && members.includes(word));

export function namesConvention(text: string): boolean {
  const plain = withPlainNames(text);
  return wordsOf(plain).some(isProjectChoice) || HABITS.some((each) => each.test(plain));
}

export const namesKnownChoice = (text: string): boolean =>
  wordsOf(withPlainNames(text)).some((word) => FAMILIES.some(({ members }) => members.includes(word)));

/** How the work is done. A sentence with none of these is more likely about what is being made. */
const PRACTICE = new Phrase(
  `\\b(?:${[
    "commit\\w*|push\\w*|merg\\w+|rebas\\w+|squash\\w*|branch\\w*|prs?|pull requests?|diffs?|review\\w*|changelogs?",
    "deploy\\w*|releas\\w+|tests?|testing|mock\\w*|lint\\w*|format\\w*|type ?check\\w*|dependenc\\w+|packages|librar\\w+",
    "functions|methods|class(?:es)?|components|hooks|modules|imports?|exports|types|interfaces|enums|variables|constants",
    "loops|ternar\\w+|promises?|callbacks|exceptions|error handling|abstractions|fallbacks|composition|inheritance|immutab\\w+",
    "functional|code|files|folders?|structure|patterns?|naming|names|style|docs|documentation|readmes?|markdown|todos",
    "logg\\w+|migrations?|schemas?|secrets|profile|ask\\w*|explain\\w*|say\\w*|tell\\w*|answers|replies|summar\\w+|plans?|any",
  ].join("|")})\\b`,
);

/** What is being made, as its users see it. */
const PRODUCT = new Phrase(
  "\\b(?:buttons?|modals?|banners?|headers?|footers?|pages?|screens?|sidebars?|dropdowns?|menus?|spinners?|accordions?|sections?|labels?|icons?|colou?rs?|fonts?|toasts?|tooltips?|dialogs?|users|the (?:user|top|bottom|left|right))\\b",
);

export const isAboutPractice = (text: string): boolean => PRACTICE.test(text) || namesConvention(text);
export const isAboutProduct = (text: string): boolean => PRODUCT.test(text);
