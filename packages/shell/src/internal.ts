// Nothing here loads the parser before a line needs it.
export { splitArguments, words } from "./arguments.ts";
export { expandBraces } from "./braces.ts";
export { CommandLimitError } from "./limits.ts";
export { parseLine, parsePlainLine } from "./plain.ts";
export { powerShellReaderFor, translatePowerShell } from "./powershell/load.ts";
export { type Access, changes, deletes, reads } from "./programs/access.ts";
export { type Candidate, fdAsFind, findExpression, REBUILT_FOLDERS, selectedByFind } from "./programs/find.ts";
export { gitCall, pathspecsOfClean } from "./programs/git.ts";
export { callsOfCode, INTERPRETER, printsEnvironment } from "./programs/interpreters.ts";
export { fedTo, purposeOfReads, textRedirectedBy } from "./programs/printed.ts";
export { isDevice, isReadOnly, isReadOnlyCommand, onlyLists } from "./programs/read-only.ts";
export { type Relayed, relayedBy, remoteLineOf } from "./programs/remote.ts";
export { rootsOfFind, type Search, searchOf } from "./programs/search.ts";
export { accessesOf } from "./programs/table.ts";
export { type Command, type Disk, type ParsedLine, type Redirect, UNKNOWN, type WalkOptions } from "./types.ts";
export { wildcard } from "./wildcard.ts";
export { SHELLS, splitShellArguments } from "./wrappers.ts";
