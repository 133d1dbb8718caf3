export { physicalPath } from "./paths.ts";
export { openSnapshots, type Snapshot } from "./read.ts";
export { type SnapshotLimits, settleSnapshots } from "./settle.ts";
export { type SnapshotOutcome, type SnapshotRequest, takeSnapshot } from "./take.ts";
