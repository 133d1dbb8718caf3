import type { Snapshot } from "../code/loader.ts";
import type { Stamps } from "../code/stamps.ts";
import type { Place } from "../context.ts";
import type { SessionKey } from "../session.ts";
import type { ExternalSource } from "./external.ts";
import type { Done, Job } from "./jobs.ts";

export interface ToChild {
  id: number;
  job: Job;
  session: SessionKey;
  timeoutMs: number;
  /** Sent with the first job. */
  load?: { source: ExternalSource; place: Place };
}

export interface FromChild {
  id: number;
  stamps: Stamps;
  snapshot?: Snapshot;
  done?: Done;
  failure?: { cause: string; inOptions: boolean };
}
