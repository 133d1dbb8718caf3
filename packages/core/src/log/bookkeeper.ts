import { existsSync } from "node:fs";
import type { Client, MergedAnswer } from "@capsule-hooks/protocol/internal";
import type { HookRequest } from "@capsule-hooks/sdk";
import type { Place } from "../context.ts";
import type { Dispatched } from "../dispatch.ts";
import type { HandlerRun } from "../handlers.ts";
import { decisionLog, type LoggedCall, loggedCallOf } from "./decisions.ts";
import { type LedgerEntry, ledgerItems, ledgerLog } from "./ledger.ts";

/** By then the client has finished a quick call, and waits for the model. */
const LEDGER_DELAY_MS = 50;

/** Keeps the records of a host's calls. A resident host leaves most of that until its answer has gone out. */
export class Bookkeeper {
  readonly #projectRoot: string;
  readonly #stateDir: string;
  readonly #client: Client;
  readonly #unfinished = new Set<Promise<void>>();
  #lateRuns: HandlerRun[] = [];
  readonly #unwritten: LedgerEntry[] = [];
  #timer: NodeJS.Timeout | undefined;

  constructor({ projectRoot, stateDir }: Place, client: Client) {
    this.#projectRoot = projectRoot;
    this.#stateDir = stateDir;
    this.#client = client;
  }

  async logDecision(request: HookRequest, runs: HandlerRun[], answer: MergedAnswer): Promise<LoggedCall | undefined> {
    const logged = await loggedCallOf(request, runs, answer, this.#client);
    if (logged) decisionLog(this.#stateDir).append(logged);
    return logged;
  }

  /** Books the call now, and with it those that were waiting. */
  book(dispatched: Dispatched): void {
    this.#enter(dispatched, []);
    this.writeLedger();
  }

  writeLedger(): void {
    const wasPutOff = this.#timer !== undefined;
    if (wasPutOff) clearTimeout(this.#timer);
    this.#timer = undefined;
    const entries = this.#unwritten.splice(0);
    // A worktree may have been removed since its last call, and a write would bring its folder back.
    if (wasPutOff && !existsSync(this.#projectRoot)) return;
    for (const entry of entries) ledgerLog(this.#stateDir).append(entry);
  }

  /** Runs the handlers that were put off, and then books the call. */
  finishLater(dispatched: Dispatched): void {
    const finish = async (): Promise<void> => {
      // A tick follows the promises that carry the answer out, and comes before any other request or signal.
      await new Promise((resolve) => process.nextTick(resolve));
      try {
        const late = await dispatched.runRest();
        this.#lateRuns.push(...late);
        this.#enter(dispatched, late);
        this.#timer ??= setTimeout(() => this.writeLedger(), LEDGER_DELAY_MS);
        await this.logDecision(dispatched.request, late, {});
      } catch {
        // The call goes unrecorded, as it does on a full disk.
      }
      this.#unfinished.delete(finishing);
    };
    const finishing = finish();
    this.#unfinished.add(finishing);
  }

  /** Nothing if all is done. */
  finished(): Promise<unknown> | undefined {
    return this.#unfinished.size > 0 ? Promise.all(this.#unfinished) : undefined;
  }

  /** The handlers that ran after an answer since the last time. No answer has carried their faults yet. */
  takeLateRuns(): HandlerRun[] {
    const runs = this.#lateRuns;
    this.#lateRuns = [];
    return runs;
  }

  #enter({ request, runs, isSlashCommand }: Dispatched, late: HandlerRun[]): void {
    const plugins = ledgerItems([...runs, ...late], isSlashCommand, this.#client);
    if (plugins.length > 0) this.#unwritten.push({ at: Date.now(), event: request.hookEventName, plugins });
  }
}
