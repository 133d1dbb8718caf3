/** A set from a list of words. It splits without a regular expression, which each hook would have to compile. */
export const words = (text: string): Set<string> => new Set(text.replaceAll("\n", " ").split(" ").filter(Boolean));
