/** Secret lines are taken out of a search's saved output only up to this size. A larger file is not fit to be shown. */
export const MAX_FILTERED_BYTES = 16 * 1024 * 1024;

/** Whether a command line may hold a search. It only spares most lines the parser, and errs towards yes. */
export const maySearch = (command: string): boolean => /grep|\b(?:rg|ag|ack)\b/.test(command);
