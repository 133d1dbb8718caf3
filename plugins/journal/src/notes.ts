// Loaded on demand. Naming what is used lets a bundler leave the rest of the package out of the chunk.
export { hasSubject, noteRows, openNotebook, presentBlock, readNotes } from "@capsule-hooks/memory";
