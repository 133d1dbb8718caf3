export { ensureDirectory, type Locations, locationsOf } from "./locations.ts";
