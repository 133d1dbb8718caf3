const SCRIPT_ENDINGS = [".ts", ".mts", ".cts", ".js", ".mjs", ".cjs"];

/** In order of preference. */
export const CONFIG_FILES: readonly string[] = [...SCRIPT_ENDINGS, ".json", ".yaml", ".yml"].map(
  (ending) => `capsule.config${ending}`,
);

export const isScript = (file: string): boolean => SCRIPT_ENDINGS.some((ending) => file.endsWith(ending));
