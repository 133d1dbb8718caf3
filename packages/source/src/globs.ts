import picomatch from "picomatch";

/**
 * Whether a project-relative path matches the globs, read as in `.gitignore`: one with no inner slash matches at any
 * depth, one that matches a folder matches all inside it, and a later `!glob` takes paths out again.
 */
export function matchesGlobs(path: string, globs: readonly string[]): boolean {
  // A worktree that the client makes for an agent is the same project.
  const inTree = path.normalize().replace(/^\.claude\/worktrees\/[^/]+\//, "");
  const decisive = globs.findLast((glob) => matches(inTree, glob.normalize().replace(/^!(?!\()/, "")));
  return decisive === undefined ? globs.length > 0 && globs.every(isNegated) : !isNegated(decisive);
}

const isNegated = (glob: string): boolean => /^!(?!\()/.test(glob);

function matches(path: string, glob: string): boolean {
  const trimmed = glob.replace(/\\(?=[\w*])/g, "/").replace(/\/$/, "");
  const pattern = trimmed.includes("/") ? trimmed.replace(/^\.?\//, "") : `**/${trimmed}`;
  // `src/*` means the files of `src`, as in every glob library, and not those of its subfolders.
  const patterns = /[^*]\*$/.test(pattern) ? [pattern] : [pattern, `${pattern}/**`];
  return pattern !== "" && picomatch(patterns, { dot: true })(path);
}
