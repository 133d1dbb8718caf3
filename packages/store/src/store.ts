import { dirname } from "node:path";
import { under } from "@capsule-hooks/paths/internal";
import type { Scope, Store } from "@capsule-hooks/sdk";
import { ensureDirectory, type Locations } from "./locations.ts";

export interface StoreOptions {
  locations: Locations;
  /** Tells the user that a damaged database was set aside. */
  warn(text: string): void;
  /** For a command, which has no time limit and can wait its turn among many writers on a busy machine. */
  isPatient?: boolean;
}

/** The shorter wait for a lock is well under a plugin's time limit. */
const PATIENCE = { hook: { busyMs: 3000, queueMs: 3000 }, patient: { busyMs: 15_000, queueMs: 90_000 } };

/** Holds each plugin's private store, in every scope. */
const PRIVATE_FOLDER = "plugin-data";

type OpenStore = Store & { close(): void };

/** One call's view of the store. It touches no file and loads no library until it is used. */
export const openStore = (options: StoreOptions): OpenStore => storeIn("", options);

/** A plugin's two stores: the one that all plugins share, and its own. */
export function openPluginStores(
  plugin: string,
  options: StoreOptions,
): { store: Store; privateStore: Store; close(): void } {
  const owner = ownerNameOf(plugin);
  const store = storeIn("", options, owner);
  const privateStore = storeIn(`${PRIVATE_FOLDER}/${owner}`, options);
  return {
    store,
    privateStore,
    close() {
      store.close();
      privateStore.close();
    },
  };
}

const ownerNames = new Map<string, string>();

/** Capitals are escaped too, since some file systems do not tell them apart. */
function ownerNameOf(plugin: string): string {
  const name =
    ownerNames.get(plugin) ??
    plugin.replace(/[^a-z0-9_-]/g, (unit) => `%${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  ownerNames.set(plugin, name);
  return name;
}

/** `folder` lies inside each scope's. `sharer` names the caller, where others may use the same names. */
function storeIn(folder: string, { locations, warn, isPatient }: StoreOptions, sharer?: string): OpenStore {
  const opened: { close(): void }[] = [];
  const rootOf = (name: string, scope: Scope): string => locations(scope, folder || name);
  const path = (name: string, scope: Scope = "worktree"): string =>
    under(rootOf(name, scope), folder ? under(folder, name) : name);
  function directory(name: string, scope: Scope = "worktree"): string {
    // These lie in another folder of ours, which must be private too.
    if (scope === "backup") ensureDirectory(locations("user"));
    if (scope === "cache") ensureDirectory(dirname(locations("cache")));
    return ensureDirectory(rootOf(name, scope), folder, name);
  }
  return {
    path,
    directory,
    async database({ name, scope, migrations, merge }) {
      const { openDatabase, openSharedDatabase } = await import("./database.ts");
      const file = path(`${name}.db`, scope);
      const createFolder = (): string => directory(dirname(name), scope);
      const options = { migrations, merge, warn, createFolder, ...(isPatient ? PATIENCE.patient : PATIENCE.hook) };
      const database = sharer
        ? openSharedDatabase(file, path(`${name}@${sharer}.db`, scope), options)
        : openDatabase(file, options);
      opened.push(database);
      return database;
    },
    async blobs(name, scope) {
      const { openBlobs } = await import("./blobs.ts");
      return openBlobs(path(name, scope), () => directory(name, scope));
    },
    close() {
      while (opened.length > 0) opened.shift()?.close();
    },
  };
}
