import { isWithin, realPath } from "@capsule-hooks/paths/internal";
import { type Call, type Client, plainText, type WriteCall } from "@capsule-hooks/protocol/internal";
import type { CallOutcome, DetectedWrite, HookRequest, ToolEventName } from "@capsule-hooks/sdk";
import type { Place } from "../context.ts";
import { type ActionData, type FileText, once, textOnDisk, writeAction } from "./data.ts";
import type { LinesUnderWay } from "./lines-under-way.ts";

export type ToolRequest = HookRequest<ToolEventName>;

/** What is known of a call from the past, whose files have changed since. */
export interface PastCall {
  /** The text of the file that it wrote, as it was before, or `null` if there was none. */
  previousContent?: string | null;
}

export interface WorkedOut {
  actions: ActionData[];
  /** Why a command line was too large to work out. */
  refusal?: string;
}

/** Works out the actions of one request when they are first asked for, and again only if its input is replaced. */
export class CallActions {
  readonly #client: Client;
  readonly #place: Place;
  readonly #past: PastCall;
  readonly #underWay: LinesUnderWay | undefined;
  readonly #begunByInput = new Map<unknown, Promise<WorkedOut>>();
  readonly #knownByInput = new Map<unknown, WorkedOut>();
  #latest: { request: ToolRequest; outcome: CallOutcome } | undefined;

  constructor(client: Client, place: Place, past: PastCall = {}, underWay?: LinesUnderWay) {
    this.#client = client;
    this.#place = place;
    this.#past = past;
    this.#underWay = underWay;
  }

  of(request: ToolRequest): WorkedOut | Promise<WorkedOut> {
    const known = this.knownOf(request);
    if (known) return known;
    const begun = this.#begunByInput.get(request.toolInput) ?? this.#workOut(request);
    this.#begunByInput.set(request.toolInput, begun);
    return begun;
  }

  /** Nothing until `of` has worked them out. */
  knownOf(request: ToolRequest): WorkedOut | undefined {
    return this.#knownByInput.get(request.toolInput);
  }

  async isReadOnlyCommand(request: ToolRequest): Promise<boolean> {
    const [whole] = (await this.of(request)).actions;
    return whole?.kind === "shell" && whole.readOnly;
  }

  /** Absent before the call. It follows the request, so that it holds no output that a guard took out. */
  outcomeOf(request: ToolRequest): CallOutcome | undefined {
    if (request.hookEventName !== "PostToolUse" && request.hookEventName !== "PostToolUseFailure") return undefined;
    if (this.#latest?.request !== request) this.#latest = { request, outcome: this.#client.outcomeOf(request) };
    return this.#latest.outcome;
  }

  /** Puts what a command was seen to change in the project in the place of what was foreseen there. */
  async replaceWrites(request: ToolRequest, detected: readonly DetectedWrite[]): Promise<void> {
    const { actions, refusal } = await this.of(request);
    const root = realPath(this.#place.projectRoot);
    const commandLine = actions[0]?.commandLine;
    const foreseen = new Map(actions.flatMap((each) => (each.kind === "write" ? [[realPath(each.path), each]] : [])));
    const confirmed = new Map<ActionData, ActionData>();
    const unnamed: ActionData[] = [];
    for (const write of detected) {
      const expected = foreseen.get(write.path);
      const textOf = (text: string | undefined): FileText => text && plainText(text);
      const action = writeAction({
        path: write.path,
        commandLine,
        removed: write.change === "removed",
        partial: expected?.partial,
        foreseen: expected?.foreseen === true,
        content: () => textOf(write.content),
        previous: () => (write.change === "created" ? null : textOf(write.previousContent)),
        unknown: write.unattributed ? ["author"] : [],
      });
      if (expected) confirmed.set(expected, action);
      else unnamed.push(action);
    }
    for (const [path, write] of foreseen)
      if (!confirmed.has(write) && !isWithin(root, path) && !path.startsWith("/…")) confirmed.set(write, write);
    const exact = actions.flatMap((action) => {
      if (action.kind === "shell") return [action, ...unnamed.splice(0)];
      return action.kind === "write" ? (confirmed.get(action) ?? []) : action;
    });
    this.#knownByInput.set(request.toolInput, { actions: exact, refusal });
  }

  async #workOut(request: ToolRequest): Promise<WorkedOut> {
    const outcome = this.outcomeOf(request);
    const all: WorkedOut = { actions: [] };
    for (const call of this.#client.callsOf(request, this.#place.env)) {
      if (call.kind === "shell") {
        const { shellActions } = await import("./shell-actions.ts");
        const tookMs = "durationMs" in request ? request.durationMs : undefined;
        const ended = outcome && { status: outcome.status, tookMs };
        const { actions, refusal } = await shellActions(call, this.#place, ended, this.#underWay);
        all.actions = all.actions.concat(actions);
        all.refusal ??= refusal;
      } else if (!outcome || outcome.status === "succeeded") all.actions.push(this.#ofFileTool(call, Boolean(outcome)));
    }
    this.#knownByInput.set(request.toolInput, all);
    return all;
  }

  #ofFileTool(call: Exclude<Call, { kind: "shell" }>, isOver: boolean): ActionData {
    if (call.kind === "write") return isOver ? this.#written(call) : this.#toBeWritten(call);
    const { path, search } = call;
    const purpose = search ? "search" : "view";
    return { kind: "read", path, commandLine: undefined, purpose, filter: search?.filter ?? [], unknown: [] };
  }

  #toBeWritten({ path, source = path, partial, removed, apply }: WriteCall): ActionData {
    const { previousContent } = this.#past;
    const previous = once(() => (previousContent === undefined ? textOnDisk(source) : previousContent));
    const content = (): FileText => apply(() => orEmpty(previous()));
    return writeAction({ path, commandLine: undefined, partial, removed, previous, content });
  }

  #written({ path, partial, removed, foreseen = true, apply, previous }: WriteCall): ActionData {
    const content = (): FileText => (this.#place.replaying ? null : textOnDisk(path)) ?? apply(() => orEmpty(previous));
    return writeAction({ path, commandLine: undefined, partial, removed, foreseen, previous: () => previous, content });
  }
}

const orEmpty = (text: FileText): string | undefined => (text === null ? "" : text);
