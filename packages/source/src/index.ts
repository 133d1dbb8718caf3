export { isGeneratedFile } from "./generated.ts";
export { isSourceFile } from "./source.ts";
export { isTestFile } from "./tests.ts";
