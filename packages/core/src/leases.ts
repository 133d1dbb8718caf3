import type { Plan } from "./plan.ts";

interface Lease {
  readonly plan: Plan;
  users: number;
  isReplaced: boolean;
}

/** Lends out the plan as the files have it now. A plan that is replaced stays open until its last user has done. */
export class Leases {
  readonly #load: () => Promise<Plan>;
  readonly #open = new Set<Lease>();
  #current: Lease | undefined;
  #loading: Promise<unknown> | undefined;

  constructor(load: () => Promise<Plan>) {
    this.#load = load;
  }

  async withPlan<Result>(work: (plan: Plan) => Promise<Result> | Result): Promise<Result> {
    const lease = await this.#acquire();
    try {
      return await work(lease.plan);
    } finally {
      lease.users--;
      this.#closeIfDone(lease);
    }
  }

  /** Ends the plugins' processes. */
  close(): void {
    for (const { plan } of this.#open) plan.catalog.close();
    this.#open.clear();
    this.#current = undefined;
  }

  async #acquire(): Promise<Lease> {
    // The files may have changed again while another request was loading them.
    while (this.#loading) await this.#loading;
    if (this.#current?.plan.catalog.isCurrent()) {
      this.#current.users++;
      return this.#current;
    }
    const loaded = this.#replace();
    this.#loading = loaded.catch(() => {}).finally(() => (this.#loading = undefined));
    return loaded;
  }

  async #replace(): Promise<Lease> {
    const outdated = this.#current;
    this.#current = undefined;
    if (outdated) {
      outdated.isReplaced = true;
      this.#closeIfDone(outdated);
    }
    this.#current = { plan: await this.#load(), users: 1, isReplaced: false };
    this.#open.add(this.#current);
    return this.#current;
  }

  #closeIfDone(lease: Lease): void {
    if (!lease.isReplaced || lease.users > 0) return;
    lease.plan.catalog.close();
    this.#open.delete(lease);
  }
}
