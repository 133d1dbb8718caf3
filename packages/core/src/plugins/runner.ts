import type { Locations } from "@capsule-hooks/store";
import type { Snapshot } from "../code/loader.ts";
import type { Stamps } from "../code/stamps.ts";
import type { Place } from "../context.ts";
import { withTimeLimit } from "../deadline.ts";
import type { SessionKey } from "../session.ts";
import type { Instance } from "./instantiate.ts";
import { type Done, type Job, perform } from "./jobs.ts";

/** Runs one plugin's jobs, each within a time limit. Nothing is loaded before the first. */
export interface Runner {
  /** The jobs of one request may share `locations`, so that the disk is asked once. */
  run<Kind extends Job["kind"]>(
    job: Job & { kind: Kind },
    session: SessionKey,
    timeoutMs: number,
    locations?: Locations,
  ): Promise<Done<Kind>>;
  /** The user's files that the plugin was loaded from, so far. */
  readonly loaded: { stamps: Stamps; snapshot?: Snapshot };
  /** @deprecated Use `Host.close`. The plugins share their process, so this does nothing. */
  close(): void;
}

/** For the plugins that are built in. */
export function inProcessRunner(load: () => Promise<Instance>, place: Place): Runner {
  return {
    loaded: { stamps: {} },
    run: <Kind extends Job["kind"]>(job: Job, session: SessionKey, timeoutMs: number, locations?: Locations) =>
      withTimeLimit(timeoutMs, async (signal) => {
        return (await perform(await load(), job, { place, session, signal, locations })) as Done<Kind>;
      }),
    close: () => {},
  };
}
