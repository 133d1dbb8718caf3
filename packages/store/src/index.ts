export { ensureDirectory, type Locations, locationsOf, stateDirOf } from "./locations.ts";
export { openStore, type StoreOptions } from "./store.ts";
