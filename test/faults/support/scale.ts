import { createHash } from "node:crypto";

/** npm names the script that it runs. */
export const IS_FULL = process.env.npm_lifecycle_event === "faults";
export const SEED = process.env.CAPSULE_FAULTS_SEED ?? "1";

/** Numbers from 0 to 1, the same for the same seed and name. */
export function seeded(name) {
  let count = 0;
  return () => createHash("sha256").update(`${SEED} ${name} ${count++}`).digest().readUInt32BE() / 2 ** 32;
}
