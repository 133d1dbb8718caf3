import { crc32 } from "node:zlib";
import { isObject } from "@capsule-hooks/text/internal";
import { type Line, transientLinesOf } from "../lines.ts";
import { type OpenFile, openFile } from "../open-file.ts";
import { parseLine } from "../reader.ts";
import { type ApiUsage, asCount, asText, type TranscriptRecord, timeOf, unwrapProgress } from "../records.ts";
import { type Charge, chargeOf, sizeOf } from "./charge.ts";
import { mayHoldUsage } from "./line-filter.ts";
import { isRegionalId, type ModelRequest } from "./prices.ts";
import { type Response, responseReader } from "./response-line.ts";

/** The client's own running total, which includes requests that leave no message. */
export interface ClientCost {
  usd: number;
  /** When the client began counting. It carries over a resume. */
  since: number;
}

export interface ScanJob {
  path: string;
  /** Where the last scan of this file stopped. */
  resume?: { offset: number; checksum: number };
}

export interface Scan {
  /** False if the file was read from its start. */
  resumed: boolean;
  offset: number;
  /** Of the bytes just before `offset`, to tell a file that grew from one that was rewritten. */
  checksum: number;
  cwd?: string;
  sessionId?: string;
  clientCost?: ClientCost;
  charges: Charge[];
}

/** The checksum of a file that is not there. */
export const GONE = -1;

const CHECKED_BYTES = 4096;

/**
 * Finds the usage in one file, parsing only the lines that may add to it.
 * A part of a long scan gives the same in a quicker way, which takes a few milliseconds to start.
 */
export function scanFile({ path, resume }: ScanJob, isLong = false): Scan {
  const file = openFile(path);
  if (!file) return { resumed: false, offset: 0, checksum: GONE, charges: [] };
  try {
    const resumed = resume !== undefined && checksumBefore(file, resume.offset) === resume.checksum;
    const scan: Scan = { resumed, offset: resumed ? resume.offset : 0, checksum: 0, charges: [] };
    const charges = new Map<string, Charge>();
    const readResponse = responseReader();
    for (const line of transientLinesOf(file, scan.offset)) {
      if (line.terminated) scan.offset = line.end;
      if (!mayHoldUsage(line.bytes)) continue;
      // The folder and the session are only in a whole record.
      const response = isLong && scan.cwd && scan.sessionId ? readResponse(line.bytes) : undefined;
      if (response === "repeat") continue;
      const record = response ?? parseRecord(line);
      if (record.type === "cost-state")
        scan.clientCost = { usd: asCount(record.totalCostUSD), since: asCount(record.startTime) };
      if (!hasUsage(record)) continue;
      scan.cwd ??= asText(record.cwd);
      scan.sessionId ??= asText(record.sessionId);
      const id = asText(record.message.id) || asText(record.requestId) || asText(record.uuid);
      addCharges(record, id || `${path}:${line.start}`, charges);
    }
    scan.checksum = checksumBefore(file, scan.offset);
    scan.charges = [...charges.values()];
    return scan;
  } finally {
    file.close();
  }
}

function parseRecord(line: Line): TranscriptRecord {
  const record = parseLine(line);
  return typeof record === "object" ? unwrapProgress(record) : {};
}

const hasUsage = (record: TranscriptRecord): record is Response =>
  isObject(record.message?.usage) && (record.type ?? "assistant") === "assistant";

function addCharges(record: Response, id: string, charges: Map<string, Charge>): void {
  const { message } = record;
  const model = asText(message.model) ?? "unknown";
  const time = timeOf(record.timestamp);
  // Bedrock's answer names the model without the region that was asked for.
  const regional = isRegionalId(asText(record.requestedModel) ?? "") || isRegionalId(model);
  keepLargest(charges, chargeOf(id, requestOf(message.usage, model, time, regional)));

  // The totals cover the response's own model only. An advisor's tokens are listed apart.
  const iterations = Array.isArray(message.usage.iterations) ? message.usage.iterations : [];
  iterations.forEach((iteration, index) => {
    const other = asText(iteration?.model);
    if (other && (iteration.type === "advisor_message" || !(model.startsWith(other) || other.startsWith(model))))
      keepLargest(charges, chargeOf(`${id}#${index}`, requestOf(iteration, other, time, regional)));
  });
}

function requestOf(usage: ApiUsage, model: string, time: number, regional: boolean): ModelRequest {
  const cacheWrite1h = asCount(usage.cache_creation?.ephemeral_1h_input_tokens);
  const itemised = cacheWrite1h + asCount(usage.cache_creation?.ephemeral_5m_input_tokens);
  return {
    model,
    time,
    input: asCount(usage.input_tokens),
    output: asCount(usage.output_tokens),
    cacheWrite: Math.max(asCount(usage.cache_creation_input_tokens), itemised),
    cacheWrite1h,
    cacheRead: asCount(usage.cache_read_input_tokens),
    webSearches: asCount(usage.server_tool_use?.web_search_requests),
    fast: usage.speed === "fast",
    usOnly: usage.inference_geo === "us",
    regional,
  };
}

/** A response is written once per block, and its output count grows from line to line. */
function keepLargest(charges: Map<string, Charge>, charge: Charge): void {
  if (sizeOf(charge) > sizeOf(charges.get(charge[0]))) charges.set(charge[0], charge);
}

function checksumBefore(file: OpenFile, offset: number): number {
  const length = Math.min(offset, CHECKED_BYTES, file.size);
  return length === 0 ? 0 : crc32(file.read(offset - length, length));
}
