export { type Arguments, splitArguments } from "./arguments.ts";
export { CommandLimitError } from "./limits.ts";
export { type Command, type Disk, type ParseOptions, type Redirect, UNKNOWN } from "./types.ts";
export { parseCommandLine } from "./walk.ts";
export { wildcard } from "./wildcard.ts";
