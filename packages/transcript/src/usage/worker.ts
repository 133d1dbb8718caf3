import { parentPort, workerData } from "node:worker_threads";
import { scanShare } from "./parallel.ts";

parentPort?.postMessage(scanShare(workerData));
