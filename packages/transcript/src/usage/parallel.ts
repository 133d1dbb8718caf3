// Shares the scanning of many files among threads. Each takes the next file that no other has taken.
import type { MessagePort } from "node:worker_threads";
import { formatOf } from "../clients/formats.ts";
import { type Scan, type ScanJob, scanFile } from "./scan.ts";
import { scanFormat } from "./scan-format.ts";

export interface SharedWork {
  jobs: ScanJob[];
  isLong: boolean;
  /** Holds the index of the next job that no thread has taken. */
  next: Int32Array;
}

type Done = [index: number, scan: Scan];

interface Helper {
  /** The next scan that it has sent, if there is one. */
  receive(): Done | undefined;
  /** Settles when it has sent all, or has failed. */
  ended: Promise<unknown>;
}

const LONG_FROM_BYTES = 8 * 1024 * 1024;
const PARALLEL_FROM_BYTES = 64 * 1024 * 1024;
const MAX_HELPERS = 3;

function scan(job: ScanJob, isLong: boolean): Scan {
  const format = formatOf(job.path);
  return format ? scanFormat(format, job.path) : scanFile(job, isLong);
}

/** Nothing once all are taken. */
export function scanNext({ jobs, isLong, next }: SharedWork): Done | undefined {
  const index = Atomics.add(next, 0, 1);
  const job = jobs[index];
  return job && [index, scan(job, isLong)];
}

/**
 * Gives a function from a job's index to its scan, to be called once for each, in order.
 * It scans on this thread, and on others too if there is a script for them and many bytes to read.
 */
export function startScans(jobs: ScanJob[], bytes: number, worker?: URL): (index: number) => Promise<Scan> {
  const isLong = bytes >= LONG_FROM_BYTES;
  const work: SharedWork = { jobs, isLong, next: new Int32Array(new SharedArrayBuffer(4)) };
  const helpers = worker && bytes >= PARALLEL_FROM_BYTES && jobs.length > 1 ? startHelpers(worker, work) : [];
  const scans: (Scan | undefined)[] = new Array(jobs.length);
  const keep = (done: Done | undefined): boolean => {
    if (done) scans[done[0]] = done[1];
    return done !== undefined;
  };
  const receive = (): boolean => helpers.some((helper) => keep(helper.receive()));
  return async (index) => {
    while (!scans[index] && (receive() || keep(scanNext(work))));
    if (!scans[index]) await Promise.all(helpers.map(({ ended }) => ended));
    while (!scans[index] && receive());
    // What a failed helper took is scanned here, where an error reaches the caller.
    return scans[index] ?? scan(jobs[index] as ScanJob, isLong);
  };
}

/** What a helper is started with. It sends each scan to `port`, and then an empty message to its parent. */
export interface HelperData extends SharedWork {
  port: MessagePort;
}

function startHelpers(script: URL, work: SharedWork): Helper[] {
  const { MessageChannel, receiveMessageOnPort, Worker } = process.getBuiltinModule("node:worker_threads");
  const cores = process.getBuiltinModule("node:os").availableParallelism();
  return Array.from({ length: Math.min(MAX_HELPERS, cores - 1) }, () => {
    // Unlike the worker's own port, this one can be read without a turn of the event loop.
    const { port1, port2: port } = new MessageChannel();
    const worker = new Worker(script, { workerData: { ...work, port } satisfies HelperData, transferList: [port] });
    return {
      receive: () => receiveMessageOnPort(port1)?.message,
      ended: new Promise((resolve) => worker.once("message", resolve).once("error", resolve).once("exit", resolve)),
    };
  });
}
