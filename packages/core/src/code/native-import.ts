/** Node's own `import()`. It has a file to itself because the bundle of `ch` supplies it in another way. */
export const nativeImport = (url: string): Promise<Record<string, unknown>> => import(url);
