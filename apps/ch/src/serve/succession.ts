// A server loads its code as it needs it, so it cannot go on once its install is replaced or removed. Nor can it just
// end: the client would block the call in hand. So it starts the `ch` that is there now, and passes the calls on.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { readSmallFile, Sightings } from "@capsule-hooks/files/internal";
import { ownInstallOf, spareCh } from "../install/find-ch.ts";
import { Successor } from "./successor.ts";

export class Succession {
  /** The parameters with which the client opened the connection. */
  handshake: object | undefined;
  readonly #own: { entry: string; bin: string };
  /** The entry of a build names all its chunks, so the text of these tells one install from another. */
  readonly #watched: string[];
  readonly #atStart: string;
  readonly #onLoss: () => void;
  #sightings: Sightings;
  #installs: string;
  #next: Promise<Successor | undefined> | undefined;

  /** `onLoss` is called if a successor dies. */
  constructor(projectRoot: string, onLoss: () => void) {
    this.#own = ownInstallOf(projectRoot);
    this.#watched = [...new Set([join(import.meta.dirname, "ch.cjs"), startedAs(), this.#own.entry, this.#own.bin])];
    this.#onLoss = onLoss;
    this.#sightings = this.#look();
    this.#atStart = this.#installs = this.#readInstalls();
  }

  /** Sends a message of the client's to whoever should answer it. */
  route(line: string, answerHere: () => void): void {
    this.#followInstall();
    if (this.#next) this.#next.then((successor) => (successor ? successor.send(line) : answerHere()));
    else answerHere();
  }

  /** Ends the successor, once it has answered. */
  async close(): Promise<void> {
    const next = this.#next;
    this.#next = undefined;
    const successor = await next;
    successor?.retire();
    await successor?.ended;
  }

  #followInstall(): void {
    if (this.#sightings.areCurrent()) return;
    this.#sightings = this.#look();
    const installs = this.#readInstalls();
    if (installs === this.#installs) return;
    this.#installs = installs;
    this.close();
    // After a new install of the same build, this process will do again.
    if (installs === this.#atStart) return;
    const next = this.#startSuccessor();
    this.#next = next;
    next.then((successor) => successor?.ended.then(() => this.#next === next && this.#onLoss()));
  }

  /** In the order in which a hook's line looks. In the middle of an install, the first may not start. */
  async #startSuccessor(): Promise<Successor | undefined> {
    const own = existsSync(this.#own.bin) ? [this.#own.entry] : [];
    for (const entry of [...new Set([...own, startedAs(), spareCh()])].filter(existsSync)) {
      const successor = new Successor(entry, this.handshake);
      if (await successor.ready) return successor;
    }
    return undefined;
  }

  #look(): Sightings {
    const sightings = new Sightings();
    for (const file of this.#watched) sightings.add(file);
    return sightings;
  }

  #readInstalls(): string {
    return this.#watched.map((file) => readSmallFile(file)).join("\0");
  }
}

/** The path by which this process was started, which leads to the new build if it is a link. */
const startedAs = (): string => process.argv[1] ?? "";
