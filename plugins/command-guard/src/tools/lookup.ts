import { basename } from "node:path";
import { type Command, INTERPRETER, splitArguments } from "@capsule-hooks/shell/internal";
import type { Loss } from "../loss.ts";
import { matchesAny, type Spelling, spellingOf } from "../pattern.ts";
import type { Line, Step } from "../steps.ts";
import { CLOUDS } from "./clouds.ts";
import { CONTAINERS, VOLUMES } from "./containers.ts";
import { DATABASES, MIGRATIONS } from "./databases.ts";
import { FORGES, PLATFORMS, REGISTRIES } from "./hosting.ts";
import { lossOfQuery, TEST_DATABASE } from "./queries.ts";
import type { Row } from "./row.ts";
import { SYSTEM } from "./system.ts";

const ROWS = [DATABASES, MIGRATIONS, CONTAINERS, CLOUDS, PLATFORMS, FORGES, REGISTRIES, SYSTEM].flat();

const ONLY_SHOWS =
  /^--?(?:help|dry-?run(?!=(?:none|false))|dryRun|what-?if|pretend|preview-only|generate-cli-skeleton)(?:=|$)/;

/** Tells a tool to use the database that tests make anew. */
const TEST_ENVIRONMENT = /(?:_ENV=|--env(?:ironment)?[= ]|\.env\.| -e )["']?test(?:ing)?\b/;

export function lossOfTool({ command, where }: Step, line: Line): Loss | undefined {
  for (const call of [command, ...launchedBy(command)]) {
    const loss = lossOfRow(call, line) ?? lossOfQuery(call, line, where);
    if (loss) return loss;
  }
  return undefined;
}

function lossOfRow({ program, args }: Command, line: Line): Loss | undefined {
  const name = program.startsWith("mkfs.") ? "mkfs" : program;
  const rows = ROWS.filter(([programs]) => programs.includes(name) && programs.split(" ").includes(name));
  if (rows.length === 0) return undefined;
  const spelling = spellingOf(args);
  const row = rows.find(([, when]) => matchesAny(when, args));
  return row && !onlyShows(args, spelling) && !isForTests(row, args, line)
    ? { does: row[2], safer: row[3] }
    : undefined;
}

const onlyShows = (args: string[], { options, words }: Spelling): boolean =>
  options.some((option) => ONLY_SHOWS.test(option)) ||
  /^(?:-h|--version)$/.test(args.at(-1) ?? "") ||
  [words[0], words.at(-1)].some((word) => word?.text === "help");

function isForTests(row: Row, args: string[], line: Line): boolean {
  if (MIGRATIONS.includes(row)) return TEST_ENVIRONMENT.test(line.shell.commandLine);
  if (row[2] === VOLUMES) return namesOnlyTests(args);
  const { operands } = splitArguments(args, "-U -u -h -p -P --username --user --host --port");
  return DATABASES.includes(row) && TEST_DATABASE.test(operands.at(-1) ?? "");
}

/** Whether the Compose project, or else each Compose file, or each container or volume, is named for tests. */
function namesOnlyTests(args: string[]): boolean {
  const { values } = splitArguments(args, "-f -p --file --project-name");
  const { operands } = splitArguments(args);
  const removed = operands.includes("rm") ? operands.slice(operands.indexOf("rm") + 1) : [];
  const lists = args.includes("down") ? [values("-p --project-name"), values("-f --file")] : [removed];
  const names = lists.find((list) => list.length > 0);
  return names?.every((name) => /(?:^|[_.-])(?:tests?|e2e|scratch)(?:$|[_.-])/i.test(basename(name))) === true;
}

/** The tool in `pnpm prisma`, `python -m alembic`, `python manage.py` or `php artisan`. */
function launchedBy(command: Command): Command[] {
  const { program, args } = command;
  if (!INTERPRETER.test(program) && !/^(?:pnpm|yarn|java|sail|symfony|spring|ddev|lando)$/.test(program)) return [];
  const isValue = (at: number): boolean => /^(?:--filter|-F|-C|--dir|--cwd|workspace)$/.test(args[at - 1] ?? "");
  const at = args.findIndex((arg, index) => !/^(?:-|(?:run|x|workspace)$)/.test(arg) && !isValue(index));
  const name = args[at];
  // Inline code has spaces, but so may the folders of a path.
  if (name === undefined || /\s/.test(/^[./]/.test(name) ? basename(name) : name)) return [];
  const inner = { ...command, program: basename(name).replace(/(?:-[\d.]+)?\.jar$/, ""), args: args.slice(at + 1) };
  return [inner, ...(inner.program === "php" ? launchedBy(inner) : [])];
}
