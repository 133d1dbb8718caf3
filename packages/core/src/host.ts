import type { HookResponse } from "@capsule-hooks/protocol";
import { type Client, claudeCode, type MergedAnswer } from "@capsule-hooks/protocol/internal";
import type { Context, HookRequest } from "@capsule-hooks/sdk";
import { stateDirOf } from "@capsule-hooks/store";
import { settleStore } from "@capsule-hooks/store/internal";
import { CallActions, type PastCall } from "./actions/call-actions.ts";
import { LinesUnderWay } from "./actions/lines-under-way.ts";
import { infoOf, type JobLog, locationsAt, type Place } from "./context.ts";
import { dispatch } from "./dispatch.ts";
import type { HandlerRun } from "./handlers.ts";
import { Leases } from "./leases.ts";
import { Bookkeeper } from "./log/bookkeeper.ts";
import type { LoggedCall } from "./log/decisions.ts";
import { merge, takesInput } from "./merge.ts";
import { freshNotices } from "./notices.ts";
import { makePlan, type Plan, type PlanSource } from "./plan.ts";
import { secretGlobsOf } from "./plugins/manifest.ts";
import { forgetContext, forgetOldSessions } from "./session.ts";
import type { Supervisor } from "./supervisor.ts";

export interface HostOptions extends Omit<PlanSource, "place"> {
  projectRoot: string;
  /** Where the config and its plugins are, if not at `projectRoot`. */
  configRoot?: string;
  /** Keeps the project's state in this folder, and reads none from the project. */
  apartDir?: string;
  env: Context["env"];
  chCommand: Context["chCommand"];
  /** Whose requests it answers. The default is Claude Code. */
  client?: Client;
  /** Keeps all state in this throwaway folder, and runs only the plugins that are safe to replay. */
  replayDir?: string;
  /** The process outlives its answers, so what only keeps a record is done after each has gone out. */
  isResident?: boolean;
  supervisor?: Supervisor;
  /** Finds further problems to tell the user of, such as settings that disagree with the config. */
  audit?(plan: Plan, request: HookRequest): Promise<string[]> | string[];
}

export interface HostResult {
  answer: MergedAnswer;
  response: HookResponse;
  runs: HandlerRun[];
  /** As `ch why` shows it; absent if no plugin spoke. */
  logged: LoggedCall | undefined;
  problems: string[];
  /** @deprecated Use `answer`. */
  verdict: MergedAnswer;
  /** @deprecated Use `runs`. */
  opinions: (HandlerRun & { remarks?: JobLog })[];
  /** @deprecated Use `logged`. */
  decision: LoggedCall | undefined;
}

/** A function from a request to its result, which keeps its plugins loaded until their files change. */
export class Host {
  readonly place: Place;
  readonly options: HostOptions;
  readonly client: Client;
  readonly #leases: Leases;
  readonly #bookkeeper: Bookkeeper;
  readonly #underWay: LinesUnderWay | undefined;

  constructor(options: HostOptions) {
    const { projectRoot, configRoot, env, chCommand, replayDir, apartDir } = options;
    const stateDir = replayDir ?? apartDir ?? stateDirOf(projectRoot);
    this.options = options;
    this.client = options.client ?? claudeCode;
    this.place = {
      projectRoot,
      configRoot,
      isSetApart: Boolean(apartDir),
      env,
      chCommand,
      stateDir,
      client: infoOf(this.client),
      claudeDir: claudeCode.configDir(env),
      replaying: Boolean(replayDir),
    };
    const load = (): Promise<Plan> => makePlan({ ...options, place: this.place });
    this.#leases = new Leases(() => options.supervisor?.run(load) ?? load());
    this.#bookkeeper = new Bookkeeper(this.place, this.client);
    this.#underWay = options.isResident ? new LinesUnderWay() : undefined;
  }

  async handle(given: HookRequest, past?: PastCall): Promise<HostResult> {
    const { client, place } = this;
    const { stateDir, replaying } = place;
    const { supervisor, isResident } = this.options;
    await this.#bookkeeper.finished();
    const standIns =
      client.lacks.length > 0 ? new (await import("./stand-ins/index.ts")).StandIns(given, client, place) : undefined;
    const request = standIns?.request ?? given;
    if (startsNewContext(request)) forgetContext(stateDir, { sessionId: request.sessionId, agentId: request.agentId });
    if (request.hookEventName === "SessionStart") forgetOldSessions(stateDir);
    const actions = new CallActions(client, place, past, this.#underWay);
    const mayRemoveState = await this.#mayRemoveState(request, actions);
    // What has not been moved into the store yet is used where it is, and is safe until then.
    if (mayRemoveState) await this.#settleStore({ isInUse: true });
    // A write while `git clean` or `rm -r` empties a folder makes that command fail.
    const finishesLater = Boolean(isResident) && !mayRemoveState;

    return this.#leases.withPlan(async (plan) => {
      supervisor?.planned(plan);
      const fit = replaying ? plan.plugins.filter(({ manifest }) => manifest.replay) : plan.plugins;
      const plugins = standIns?.isEcho ? [] : fit;
      const dispatched = await dispatch(request, {
        client,
        plugins,
        replaying,
        finishesLater,
        actions,
        secretGlobs: secretGlobsOf(plugins),
        locations: locationsAt(place),
        supervisor,
        settle: standIns?.settle,
      });
      const { runs, isSlashCommand } = dispatched;
      const merged = merge(request, dispatched, client.textLimit);
      const answer = standIns?.finish(merged, dispatched) ?? merged;
      const audited = (await this.options.audit?.(plan, request)) ?? [];
      const problems = plan.problems.concat(plan.catalog.takeProblems(), audited);
      const found = { problems, runs: this.#bookkeeper.takeLateRuns().concat(runs) };
      const notices = await freshNotices(request, found, { stateDir, client });
      if (notices.length > 0) answer.notice = [...notices, answer.notice].filter(Boolean).join("\n");

      const logged = isSlashCommand ? undefined : await this.#bookkeeper.logDecision(dispatched.request, runs, answer);
      const wasRewritten = takesInput(request) && dispatched.request !== request;
      // What runs late is built in, so it needs none of the processes that end with a replaced plan.
      if (finishesLater && !wasRewritten) this.#bookkeeper.finishLater(dispatched);
      else this.#bookkeeper.book(dispatched);
      const response = client.render(request.hookEventName, answer, request);
      const opinions = runs.map((run) => ({ remarks: run.log, ...run }));
      return { answer, response, runs, logged, problems, verdict: answer, opinions, decision: logged };
    });
  }

  /** Runs work on the plan as the files have it now. A plan that is replaced meanwhile stays open until it ends. */
  async withPlan<Result>(work: (plan: Plan) => Promise<Result> | Result): Promise<Result> {
    await this.#settleStore({ isInUse: false });
    return this.#leases.withPlan(work);
  }

  /** Waits for what a resident host does after its answers. */
  async idle(): Promise<void> {
    await this.#bookkeeper.finished();
    this.#bookkeeper.writeLedger();
  }

  /** Ends the plugins' processes. */
  close(): void {
    this.#bookkeeper.writeLedger();
    this.#leases.close();
  }

  /** Whether what follows this request, a call or the user's own doing, could remove the working folder's state. */
  async #mayRemoveState(request: HookRequest, actions: CallActions): Promise<boolean> {
    if (!("toolName" in request)) return true;
    if (request.hookEventName !== "PreToolUse" || this.client.tools.read.includes(request.toolName)) return false;
    // A cold hook may have no other use for the parser.
    return !this.options.isResident || !(await actions.isReadOnlyCommand(request).catch(() => false));
  }

  async #settleStore(use: { isInUse: boolean }): Promise<void> {
    const { projectRoot, claudeDir, replaying, isSetApart } = this.place;
    if (!replaying && !isSetApart) await settleStore(projectRoot, claudeDir, use);
  }
}

const startsNewContext = (request: HookRequest): boolean =>
  request.hookEventName === "SessionStart" && (request.source === "compact" || request.source === "clear");
