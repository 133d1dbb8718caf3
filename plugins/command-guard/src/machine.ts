// This machine's files and repositories, as a line's commands find them one after another.
import { isAbsolute, join, resolve } from "node:path";
import { entriesIn, statsOf } from "@capsule-hooks/files/internal";
import { isWithin, realPath } from "@capsule-hooks/paths/internal";
import type { Context } from "@capsule-hooks/sdk";
import { type Command, gitCall, UNKNOWN } from "@capsule-hooks/shell/internal";
import { lossesElsewhere } from "./elsewhere.ts";
import { checkoutMadeBy, effectsOf } from "./files/effects.ts";
import { Files } from "./files/files.ts";
import { isGenerated } from "./files/generated.ts";
import { listingOf } from "./files/listings.ts";
import { Places } from "./files/places.ts";
import { GitError, Repositories } from "./git/repository.ts";
import { couldDestroy, takeGit } from "./git/subcommands.ts";
import type { Loss } from "./loss.ts";
import type { Line, Step } from "./steps.ts";

export class Machine {
  readonly #places: Places;
  readonly #repositories: Repositories;
  readonly #files: Files;
  /** What the line does in a folder that cannot be worked out is played through apart from the rest. */
  readonly #guessed: Repositories;
  /** Whether such a folder is likely to be a temporary one, or a checkout that the line makes. */
  #hasOwnFolder = false;
  /** The repositories and worktrees that the line makes. For a worktree, the folder from which it was added. */
  readonly #newCheckouts = new Map<string, string>();

  constructor(line: Line, home: string, ctx: Context) {
    this.#places = new Places(home, ctx);
    this.#repositories = new Repositories(ctx.env);
    this.#guessed = new Repositories(ctx.env);
    this.#files = new Files(line, this.#places, this.#repositories);
  }

  /** Whether another command prints the name of something that is destroyed, or that git is to keep before that. */
  needsListings(steps: readonly Step[]): boolean {
    const isUnknown = (text: string): boolean => text.includes(UNKNOWN);
    const destroys = ({ command }: Step): boolean =>
      (command.program === "git" && couldDestroy(command)) || effectsOf(command).some(({ does }) => does !== "make");
    return steps.some((step, at) => {
      const { program, cwd, args, redirects } = step.command;
      if (redirects.some(({ mode, path }) => mode === "write" && isUnknown(path))) return true;
      if (![cwd, ...args].some(isUnknown)) return false;
      return program === "git" ? steps.slice(at).some(destroys) : destroys(step);
    });
  }

  listing(command: Command): string | undefined {
    try {
      return listingOf(command, this.#places, this.#repositories);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      return undefined;
    }
  }

  committed(path: string): Buffer | undefined {
    return this.#repositories.at(path)?.committed(path);
  }

  /** What the command would destroy. The commands after it find the state that it leaves. */
  take({ command, where }: Step): Loss[] {
    if (where !== "here") return where === "elsewhere" ? lossesElsewhere(command) : [];
    this.#hasOwnFolder ||= command.captured && command.args.some((arg) => /te?mp(?!l)/i.test(arg));
    try {
      const losses = [...this.#files.take(command), ...(command.program === "git" ? this.#takeGit(command) : [])];
      return losses.map((loss) =>
        "work" in loss
          ? { ...loss, work: loss.work.filter((path) => !this.#files.isCopied(path) && !isGenerated(path)) }
          : loss,
      );
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      return [{ does: `go unchecked, and may destroy work: ${error.message}`, safer: "look at `git status` first" }];
    }
  }

  #takeGit(command: Command): Loss[] {
    const { subcommand, folder } = gitCall(command);
    const cwd = resolve(command.cwd, folder);
    const place = { cwd, files: this.#files, repositories: this.#repositories };
    const made = checkoutMadeBy(command);
    const top = made && !(command.cwd + made).includes(UNKNOWN) && realPath(resolve(command.cwd, made));
    if (top && entriesIn(top).length === 0) this.#newCheckouts.set(top, subcommand === "worktree" ? cwd : UNKNOWN);
    this.#hasOwnFolder ||= made !== undefined;
    const given = isAbsolute(folder) || folder.startsWith(UNKNOWN) ? folder : join(command.cwd, folder);
    if (given.startsWith(UNKNOWN) && subcommand !== "push") return this.#takeGitAnywhere(command, given);

    const within = cwd.includes(UNKNOWN)
      ? undefined
      : [...this.#newCheckouts].findLast(([each]) => isWithin(each, realPath(cwd)));
    // A new checkout holds nobody's work. But a worktree has the refs and stashes of its repository.
    if (within)
      place.cwd =
        /^(?:branch|tag|stash|reflog|gc|prune)$/.test(subcommand) && couldDestroy(command) ? within[1] : UNKNOWN;
    return takeGit(command, place);
  }

  /** A folder that cannot be worked out may be the project, so what counts is the work that would be lost there. */
  #takeGitAnywhere(command: Command, folder: string): Loss[] {
    const cwd = this.#places.root + folder.slice(UNKNOWN.length);
    if (this.#hasOwnFolder || cwd.includes(UNKNOWN) || !statsOf(cwd)) return [];
    const safer = "write out the folder, which cannot be worked out and may be this project";
    const losses = takeGit(command, { cwd, files: this.#files, repositories: this.#guessed });
    return losses.flatMap((loss) => ("work" in loss ? { work: loss.work, safer } : []));
  }
}
