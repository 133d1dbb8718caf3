// What `ch report` hands to the page. Times are in milliseconds since the epoch, and all text is already redacted.

export interface Report {
  project: string;
  createdAt: number;
  /** Newest first, as are the other lists that have a time. */
  sessions: SessionRow[];
  costs: CostRow[];
  unpricedModels: string[];
  files: Capped<FileRow>;
  tasks: TaskRow[];
  subagents: SubagentRow[];
  discoveries: Capped<DiscoveryRow>;
  blocks: BlockRow[];
  /** Where the decision log, which is capped, begins. */
  blocksSince?: number;
  ledger: Ledger;
}

export interface Capped<Row> {
  rows: Row[];
  /** Whether there were more. */
  isCut: boolean;
}

export interface SessionRow {
  id: string;
  /** The first prompt. */
  title: string;
  branch?: string;
  startedAt: number;
  endedAt: number;
  prompts: number;
  /** `null` if it is not known. */
  costUsd: number | null;
  /** The context's size at each response. Of a long session, only enough points to draw it. */
  context: [response: number, tokens: number][];
  compactions: { response: number; trigger?: string }[];
}

export interface CostRow {
  /** `YYYY-MM-DD`, in the time zone in which the report was written, or `unknown`. */
  day: string;
  model: string;
  tokens: number;
  costUsd: number | null;
}

export interface FileRow {
  path: string;
  reads: number;
  edits: number;
  sessions: number;
}

export interface TaskRow {
  text: string;
  at: number;
}

export interface SubagentRow extends TaskRow {
  type: string;
}

export interface DiscoveryRow extends TaskRow {
  category: string;
  files: string[];
  outdated: boolean;
  author?: string;
}

export interface BlockRow {
  at: number;
  subject: string;
  plugins: string[];
  reason: string;
}

/** As `ch stats --json` prints it. */
export interface Ledger {
  /** The first and last call on record, in ISO form. */
  since: string | null;
  until: string | null;
  plugins: (LedgerRow & { name: string })[];
  /** A call counts once here, and its time is that of its plugins added up. */
  total: LedgerRow;
  estimates: { fields: (keyof LedgerRow)[]; charactersPerToken: number };
}

export interface LedgerRow {
  calls: number;
  blocks: number;
  medianMs: number | null;
  p95Ms: number | null;
  tokensAdded: number;
  /** `tokensTrimmed` less `tokensRetrieved`, so it can be below zero. */
  tokensSaved: number;
  tokensTrimmed: number;
  tokensRetrieved: number;
}
