// Importing the whole package lazily would load all of it. This chunk holds only the one function.
export { contextSize } from "@capsule-hooks/transcript";
