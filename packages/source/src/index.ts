export { isGeneratedFile } from "./generated.ts";
export { projectPath } from "./project-path.ts";
export { isSourceFile } from "./source.ts";
export { isTestFile } from "./tests.ts";
