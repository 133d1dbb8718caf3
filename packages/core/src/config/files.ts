/** In order of preference. */
export const CONFIG_FILES: readonly string[] = ["ts", "mts", "cts", "js", "mjs", "cjs", "json", "yaml", "yml"].map(
  (extension) => `capsule.config.${extension}`,
);

export const isScript = (file: string): boolean => /\.[cm]?[jt]s$/.test(file);
