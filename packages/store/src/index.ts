export { ensureDirectory, type Locations, locationsOf } from "./locations.ts";
export { openStore, type StoreOptions } from "./store.ts";
