// What a tool has made, where the name does not tell: `go build` and `python -m venv` take any name.
import { closeSync, openSync, readSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { orNothing, ownStatsOf } from "@capsule-hooks/files/internal";
import { words } from "@capsule-hooks/shell/internal";
import { withFoldersAbove } from "./names.ts";
import { isRepository } from "./places.ts";

/** How ELF, Mach-O, Windows and WebAssembly programs start. */
const COMPILED = words("7f454c46 cffaedfe cafebabe 4d5a9000 0061736d");

const OF_ENVIRONMENT = words("pyvenv.cfg bin Scripts lib lib64 Lib include share");

export const isGenerated = (path: string): boolean => isCompiled(path) || withFoldersAbove(path).some(isOfEnvironment);

const isOfEnvironment = (path: string): boolean =>
  OF_ENVIRONMENT.has(basename(path)) &&
  ownStatsOf(join(dirname(path), "pyvenv.cfg")) !== undefined &&
  !isRepository(dirname(path));

function isCompiled(path: string): boolean {
  const file = ownStatsOf(path)?.isFile() ? orNothing(() => openSync(path, "r")) : undefined;
  if (file === undefined) return false;
  const start = Buffer.alloc(4);
  orNothing(() => readSync(file, start));
  closeSync(file);
  return COMPILED.has(start.toString("hex"));
}
