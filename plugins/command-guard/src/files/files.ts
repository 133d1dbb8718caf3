// What removing or overwriting a path would lose.
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { entriesIn, ownStatsOf, readSmallFile, statsOf } from "@capsule-hooks/files/internal";
import { isWithin, realPath } from "@capsule-hooks/paths/internal";
import { type Command, isDevice, splitArguments, UNKNOWN, wildcard } from "@capsule-hooks/shell/internal";
import { formatCount, plural } from "@capsule-hooks/text/internal";
import type { Repositories } from "../git/repository.ts";
import type { Loss } from "../loss.ts";
import type { Line } from "../steps.ts";
import { ARCHIVE, type Effect, effectsOf } from "./effects.ts";
import { foundBy } from "./listings.ts";
import * as names from "./names.ts";
import { isRepository, type Places } from "./places.ts";

const MOVE_ASIDE = "move it to the bin, or aside";
const MAX_COMPARED = 2000;
const MAX_COUNTED = 200;

export class Files {
  readonly places: Places;
  readonly #line: Line;
  readonly #repositories: Repositories;
  /** What the line has copied or moved, by where it went. */
  readonly #copies = new Map<string, { source: string; moves: boolean }>();
  /** By source, how many of those there are. */
  readonly #copyCounts = new Map<string, number>();
  /** By a file that took a program's output, the files which that output may be worked out from. */
  readonly #madeFrom = new Map<string, Set<string>>();
  #reads: Set<string> | undefined;

  constructor(line: Line, places: Places, repositories: Repositories) {
    this.#line = line;
    this.places = places;
    this.#repositories = repositories;
  }

  take(command: Command): Loss[] {
    const losses = effectsOf(command).flatMap((effect) => this.#take(effect, command));
    for (const { descriptor, mode, cwd, path } of command.redirects)
      if (descriptor === 1 && !isDevice(path))
        this.#noteOutput(realPath(resolve(cwd, path)), command, mode === "append");
    return losses;
  }

  /** Whether the line has put the path's content somewhere else, where it still is. */
  isCopied(path: string): boolean {
    return this.#copies.size > 0 && names.withFoldersAbove(path).some((each) => this.#copyCounts.get(each));
  }

  /** The line's copies under a path go with it, and what was moved there is lost now. */
  loseCopies(path: string): Loss[] {
    const targets = ownStatsOf(path)?.isFile()
      ? [path]
      : [...this.#copies.keys()].filter((each) => isWithin(path, each));
    const gone = targets.flatMap((target) => this.#copies.get(target) ?? []);
    for (const target of targets) this.#copies.delete(target);
    for (const { source } of gone) this.#copyCounts.set(source, (this.#copyCounts.get(source) ?? 1) - 1);
    return gone.flatMap(({ source, moves }) => (moves ? this.remove(source) : []));
  }

  /** The path has its links resolved. Its last part may be unknown, which stands for some of what its folder holds. */
  remove(path: string): Loss[] {
    if (names.isDisk(path)) return [{ does: `destroy the disk ${path}` }];
    const moved = this.loseCopies(path);
    if (this.isCopied(path) || ownStatsOf(path)?.isSymbolicLink()) return moved;
    const { home, root, stateFolders } = this.places;
    const shown = this.places.shown(path);
    const place = this.places.of(path);
    if (place === "scratch") return moved;
    if (place === "above") {
      const what = isWithin(path, home) ? "your home folder" : "the project, with its history";
      return [{ does: `remove ${path === home || path === root ? "" : `${shown}, which holds `}${what}` }];
    }
    if (place === "state" || stateFolders.some((folder) => isWithin(path, folder) && ownStatsOf(folder)))
      return [{ does: `remove Capsule's own state in ${shown}, such as its notes, logs or checkpoints` }];
    return [...moved, ...(place === "project" ? this.#removeInProject(path) : this.#removeOutside(path))];
  }

  #take(effect: Effect, command: Command): Loss[] {
    const cwd = effect.cwd ?? command.cwd;
    if (effect.does === "mirror" && /^[^/]{2,}:/.test(effect.path))
      return [{ does: `delete from ${effect.path} whatever the source lacks`, safer: "add `--dry-run`" }];
    const path = this.#locate(cwd, effect.path, effect.does !== "remove" && effect.does !== "copy");
    if (!path) return [];
    switch (effect.does) {
      case "make":
        if (!ownStatsOf(path) || (statsOf(path)?.isDirectory() && entriesIn(path).length === 0)) this.#noteMade(path);
        return [];
      case "remove":
        return effect.recursive || !ownStatsOf(path)?.isDirectory() ? this.remove(path) : [];
      case "overwrite": {
        const isEdit = this.#isRead(path, command) || this.#readsVersionOf(path, command);
        return this.#overwrite(path, this.#line.writtenTo(resolve(cwd, effect.path)), isEdit);
      }
      case "find":
        // `-delete` removes a folder only once it is empty, so its files decide.
        return foundBy(command, effect.path, this.places).flatMap((found) => {
          const each = this.#locate(cwd, found, false);
          return each && !ownStatsOf(each)?.isDirectory() ? this.remove(each) : [];
        });
      case "mirror":
        return this.#mirror(resolve(cwd, effect.source), path, command);
      case "copy":
        return this.#copy(path, effect, command);
      case "permit": {
        const place = this.places.under(path);
        const isWide = place === "above" || names.isSystemFolder(path) || (place === "outside" && effect.isDrastic);
        const does = `replace the owners or modes of all that is in ${this.places.shown(path)}`;
        return isWide ? [{ does, safer: "change only the files that need it" }] : [];
      }
    }
  }

  /** Nothing for a path that may lie anywhere. All from its first unknown part on becomes one unknown name. */
  #locate(cwd: string, given: string, followsLink: boolean): string | undefined {
    if (given.startsWith(UNKNOWN)) return undefined;
    // Only `cd` takes `..` back through a link.
    const from = given.startsWith("..") && !cwd.includes(UNKNOWN) ? realPath(cwd) : cwd;
    const path = resolve(from, /^~(?:\/|$)/.test(given) ? this.places.home + given.slice(1) : given);
    const unknownAt = path.indexOf(UNKNOWN);
    if (unknownAt < 0)
      return followsLink || given.endsWith("/") ? realPath(path) : join(realPath(dirname(path)), basename(path));
    const isAnywhere = cwd.startsWith(UNKNOWN) && !given.startsWith("/");
    if (isAnywhere || names.isDisposable(path.slice(unknownAt))) return undefined;
    return join(realPath(dirname(`${path.slice(0, unknownAt)}x`)), UNKNOWN);
  }

  #noteMade(path: string): void {
    if (!path.includes(UNKNOWN)) this.places.noteMade(path);
  }

  #removeInProject(path: string): Loss[] {
    const own = this.places.ownPart(path);
    if (names.isDependency(own) || !ownStatsOf(path)) return [];
    if (/(?:^|\/)\.git(?:$|\/(?:HEAD$|packed-refs$|(?:objects|refs|logs)(?!.*\.lock$)))/.test(own))
      return [{ does: `destroy the repository's history in ${this.places.shown(path).replace(/(\.git)\/.*/, "$1")}` }];
    if (statsOf(join(path, ".git"))?.isDirectory() && !names.isDisposable(own)) return this.#removeOutside(path);
    const repository = this.#repositories.at(path);
    if (!repository) return names.isDisposable(own) ? [] : [{ unversioned: [path], safer: MOVE_ASIDE }];
    const { changed, ignored } = repository.under(path);
    const precious = ignored.filter((each) => {
      const name = this.places.ownPart(each);
      return names.isPrecious(name) && !names.isDisposable(name);
    });
    repository.later(() => repository.forget(changed));
    return [
      ...changed.filter(isRepository).flatMap((nested) => this.#removeOutside(nested)),
      { work: changed, safer: "commit them first, or move them aside" },
      { unversioned: precious, safer: MOVE_ASIDE },
    ];
  }

  #removeOutside(path: string): Loss[] {
    const stats = ownStatsOf(path);
    const isPersonal = isWithin(this.places.home, path) && names.isPersonalFolder(this.places.ownPart(path));
    const isSome = path.endsWith(UNKNOWN) && ownStatsOf(dirname(path));
    if (!stats && !isSome && !isPersonal && !names.isServiceData(path) && !names.isSystemFolder(path)) return [];
    if (stats?.isFile() && this.#isCommitted(path)) return [];
    const remark = stats?.isDirectory() ? ` (${isRepository(path) ? "a repository" : sizeOf(path)})` : "";
    return [{ outside: this.places.shown(path) + remark, safer: MOVE_ASIDE }];
  }

  #isCommitted(path: string): boolean {
    const found = path.includes("/.git/") ? undefined : this.#repositories.at(path)?.under(path);
    return found !== undefined && found.changed.length + found.ignored.length === 0;
  }

  /** `isEdit` means that the new content is worked out from the old. */
  #overwrite(path: string, content: string | undefined, isEdit: boolean): Loss[] {
    if (names.isDisk(path)) return [{ does: `overwrite the disk ${path}` }];
    const stats = statsOf(path);
    if (!stats) this.#noteMade(path);
    if (!stats?.isFile() || isEdit || this.isCopied(path)) return [];
    const place = this.places.of(path);
    if (place === "scratch" || place === "state") return place === "state" ? this.remove(path) : [];
    if (place === "project") {
      const repository = this.#repositories.at(path);
      // With no git, every rewrite of a source file would be asked about.
      if (!repository && !names.isPrecious(basename(path).replace(/\.md$/, ""))) return [];
      const losses = this.#removeInProject(path);
      const hasWork = losses.some((loss) => "work" in loss && loss.work.length > 0);
      return hasWork && content && repository?.isKeptIn(path, content) ? [] : losses;
    }
    if (/\/s?bin$/.test(dirname(path)) && content === undefined) return [];
    if (!this.#isCommitted(path))
      return [
        { does: `overwrite ${this.places.shown(path)}, which no checkpoint covers`, safer: "append, or copy it first" },
      ];
    this.#noteMade(path);
    return [];
  }

  /** As in `jq . a.json > b && mv b a.json`. But `sort a > a` empties the file, and `git show` reads another version. */
  #isRead(path: string, command?: Command): boolean {
    if (command?.redirects.some((each) => each.mode === "write" && realPath(resolve(each.cwd, each.path)) === path))
      return false;
    this.#reads ??= new Set(
      this.#line.shell.sameCall.flatMap((each) => (each.kind === "read" ? realPath(each.path) : [])),
    );
    return this.#reads.has(path);
  }

  #noteOutput(file: string, command: Command, appends: boolean): void {
    const origins = (appends && this.#madeFrom.get(file)) || new Set<string>();
    for (const input of inputsOf(command))
      for (const each of [input, ...(this.#madeFrom.get(input) ?? [])]) origins.add(each);
    this.#madeFrom.set(file, origins);
  }

  /** As in `prettier a > b && cat b > a`, where only the line's shape tells that the program reads `a`. */
  #readsVersionOf(path: string, command: Command): boolean {
    return this.#madeFrom.size > 0 && inputsOf(command).some((input) => this.#madeFrom.get(input)?.has(path));
  }

  #copy(
    source: string,
    { to, moves, replaces, isContent }: Extract<Effect, { does: "copy" }>,
    command: Command,
  ): Loss[] {
    const named = this.#locate(command.cwd, to, false);
    if (!named || to === "/dev/null") return [];
    const goesInside = (to.endsWith("/") || statsOf(named)?.isDirectory()) && !isContent;
    const target = goesInside ? join(realPath(named), basename(source)) : named;
    const isLink = ownStatsOf(target)?.isSymbolicLink();
    const isPlain =
      replaces && !isLink && target !== source && (ownStatsOf(target) || this.places.of(target) !== "project");
    const isEdit = (): boolean => this.#isRead(target) || this.#madeFrom.get(source)?.has(target) === true;
    const losses = isPlain ? this.#overwrite(target, readSmallFile(source), isEdit()) : [];
    if (isPlain && !moves) losses.push(...this.#copyOver(source, target, command));
    if (moves && this.#mustStay(source, target)) losses.push({ does: `move ${this.places.shown(source)} away` });
    const key = to === ARCHIVE ? join(ARCHIVE, source) : target;
    this.#copies.set(key, { source, moves });
    this.#copyCounts.set(source, (this.#copyCounts.get(source) ?? 0) + 1);
    return losses;
  }

  /** The uncommitted work that is overwritten when one folder is copied over another. */
  #copyOver(source: string, target: string, { args }: Command): Loss[] {
    const isFolder = (path: string): boolean => statsOf(path)?.isDirectory() === true;
    if (!isFolder(source) || !isFolder(target) || this.places.under(target) !== "project") return [];
    if (names.isDependency(this.places.ownPart(target))) return [];
    const isExcluded = exclusionsIn(args);
    return (this.#repositories.at(target)?.under(target).changed ?? []).flatMap((path) => {
      const name = relative(target, path);
      const isReplaced = statsOf(join(source, name))?.isFile() && !name.split(sep).some(isExcluded);
      return isReplaced ? this.#overwrite(path, readSmallFile(join(source, name)), false) : [];
    });
  }

  /** The system empties its temporary folder, so a move there is a removal. */
  #mustStay(source: string, target: string): boolean {
    const { home, root } = this.places;
    if (this.places.of(source) === "above" || names.isSystemFolder(source)) return true;
    const isCleared = names.isScratchByName(target) && !isWithin(home, target) && !isWithin(root, target);
    return isCleared && (basename(source) === ".git" || names.isPersonalFolder(relative(home, source)));
  }

  #mirror(source: string, target: string, { args }: Command): Loss[] {
    if (source.includes(UNKNOWN)) return [];
    const isExcluded = exclusionsIn(args);
    const losses: Loss[] = [];
    const queue = [""];
    for (const folder of queue)
      for (const entry of entriesIn(join(target, folder)).filter(({ name }) => !isExcluded(name))) {
        const name = join(folder, entry.name);
        if (!ownStatsOf(join(source, name))) losses.push(...this.remove(join(target, name)));
        else if (entry.isDirectory() && queue.length < MAX_COMPARED) queue.push(name);
      }
    return losses;
  }
}

/** The files that a command, or one that is piped into it, may read. Git reads other versions of those that it names. */
function inputsOf({ program, args, cwd, pipedFrom }: Command): string[] {
  const own = program === "git" ? [] : splitArguments(args).operands.map((name) => realPath(resolve(cwd, name)));
  return pipedFrom ? [...own, ...inputsOf(pipedFrom)] : own;
}

/** Whether rsync is told to leave out what has a name. */
function exclusionsIn(args: readonly string[]): (name: string) => boolean {
  const globs = splitArguments(args, "--exclude").values("--exclude");
  const tests = globs.map((glob) => wildcard(glob.replace(/^\/|\/$/g, "")));
  return (name) => tests.some((test) => test(name));
}

function sizeOf(folder: string): string {
  let files = 0;
  const queue = [folder];
  for (const [at, next] of queue.entries()) {
    if (files > MAX_COUNTED || at > MAX_COUNTED) return `at least ${formatCount(files)} files`;
    for (const entry of entriesIn(next))
      if (entry.isDirectory()) queue.push(join(next, entry.name));
      else files++;
  }
  return plural(files, "file");
}
