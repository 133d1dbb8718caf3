import { parentPort, workerData } from "node:worker_threads";
import { type HelperData, scanNext } from "./parallel.ts";

if (parentPort) {
  const work: HelperData = workerData;
  for (let done = scanNext(work); done; done = scanNext(work)) work.port.postMessage(done);
  parentPort.postMessage(null);
}
