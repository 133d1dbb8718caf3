import type { ChildProcess } from "node:child_process";
import type { Place } from "../context.ts";
import { TimeLimitError } from "../deadline.ts";
import type { SessionKey } from "../session.ts";
import type { FromChild, ToChild } from "./child-messages.ts";
import type { ExternalSource } from "./external.ts";
import { OptionsError } from "./instantiate.ts";
import type { Done, Job } from "./jobs.ts";
import type { Runner } from "./runner.ts";

/** The hidden `ch` argument that starts `servePlugin`. */
export const PLUGIN_PROCESS_ARGUMENT = "--plugin-process";

/** Starting Node and loading the plugin do not count against a handler's own limit. */
const START_ALLOWANCE_MS = 2000;
/** A plugin that is only slow gets to see its signal and report that itself. */
const GRACE_MS = 250;

interface Waiting {
  resolve(done: Done): void;
  reject(error: Error): void;
}

/**
 * Runs an external plugin in a process of its own. Only that contains every way of going wrong: an endless loop, a
 * blocking call, `process.exit`, and writing to the hook's stdout. A worker thread stops none but the first.
 */
export class ChildRunner implements Runner {
  readonly loaded: Runner["loaded"] = { stamps: {} };
  readonly #source: ExternalSource;
  readonly #place: Place;
  readonly #waiting = new Map<number, Waiting>();
  #child: ChildProcess | undefined;
  #lastId = 0;

  constructor(source: ExternalSource, place: Place) {
    this.#source = source;
    this.#place = place;
  }

  run<Kind extends Job["kind"]>(job: Job, session: SessionKey, timeoutMs: number): Promise<Done<Kind>> {
    const load = this.#child ? undefined : { source: this.#source, place: this.#place };
    this.#child ??= this.#start();
    const id = ++this.#lastId;
    const patience = timeoutMs + (load ? START_ALLOWANCE_MS : GRACE_MS);
    const timer = setTimeout(() => this.#stop(new TimeLimitError(timeoutMs)), patience);
    return new Promise<Done>((resolve, reject) => {
      this.#waiting.set(id, { resolve, reject });
      this.#child?.send({ id, job, session, timeoutMs, load } satisfies ToChild);
    }).finally(() => {
      clearTimeout(timer);
      this.#waiting.delete(id);
    }) as Promise<Done<Kind>>;
  }

  close(): void {
    this.#stop(new Error("it was stopped"));
  }

  #start(): ChildProcess {
    const [program, ...args] = this.#place.chCommand;
    const child = process.getBuiltinModule("node:child_process").spawn(program, [...args, PLUGIN_PROCESS_ARGUMENT], {
      cwd: this.#place.projectRoot,
      env: this.#place.env,
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      // A group of its own lets one signal end whatever the plugin started too.
      detached: process.platform !== "win32",
      windowsHide: true,
    });
    const stopFor = (error: Error): void => void (this.#child === child && this.#stop(error));
    child.on("message", (message: FromChild) => this.#receive(message));
    child.on("error", stopFor);
    child.on("exit", (code, signal) => stopFor(new Error(`its process ended with ${signal ?? `exit code ${code}`}`)));
    return child;
  }

  #receive(message: FromChild): void {
    const waiting = this.#waiting.get(message?.id);
    if (!waiting) return;
    const { stamps, snapshot, done, failure } = message;
    Object.assign(this.loaded.stamps, stamps);
    this.loaded.snapshot ??= snapshot;
    if (done) waiting.resolve(done);
    else waiting.reject(failure?.inOptions ? new OptionsError(failure.cause) : new Error(failure?.cause));
  }

  #stop(error: Error): void {
    const pid = this.#child?.pid;
    this.#child = undefined;
    for (const { reject } of this.#waiting.values()) reject(error);
    try {
      if (pid) process.kill(process.platform === "win32" ? pid : -pid, "SIGKILL");
    } catch {
      // It has gone already.
    }
  }
}
