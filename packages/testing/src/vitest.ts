import type { Plugin } from "@capsule-hooks/sdk";
import { afterAll, beforeAll, describe, expect, it, onTestFinished } from "vitest";
import { type EventInput, preToolUse } from "./events.ts";
import { Harness, type HarnessOptions, type Reply } from "./harness.ts";
import { Project, type ProjectOptions } from "./project.ts";

/** A Bash command, or any event with what its answer should say. */
export type Case = string | { name?: string; event: EventInput; says?: string | RegExp };

export interface CaseTable extends HarnessOptions {
  /** The plugin says nothing at all. */
  pass?: Case[];
  block?: Case[];
  ask?: Case[];
  /** The call goes on, and Claude is given context. */
  advise?: Case[];
}

const KINDS = ["pass", "block", "ask", "advise"] as const;

/** Declares a test for each case. They share one scratch project, and each has a session of its own. */
export function testPlugin(plugin: Plugin, table: CaseTable): void {
  describe(plugin.name, () => {
    let harness: Harness;
    beforeAll(() => {
      harness = new Harness(plugin, table);
    });
    afterAll(() => harness.dispose());

    for (const kind of KINDS)
      for (const [index, given] of (table[kind] ?? []).entries()) {
        const { name, event, says } = typeof given === "string" ? bashCase(given) : given;
        it(`${kind}: ${name ?? JSON.stringify(event.toolInput ?? event).slice(0, 100)}`, async () => {
          const reply = await harness.send({ sessionId: `${kind}-${index}`, ...event });
          expect(reply).toEqual(expected(kind));
          if (says) expect(reply.reason ?? reply.context).toMatch(says);
        });
      }
  });
}

const bashCase = (command: string): Exclude<Case, string> => ({
  name: command,
  event: preToolUse("Bash", { command }),
});

function expected(kind: (typeof KINDS)[number]): Reply {
  if (kind === "pass") return { decision: "pass" };
  return expect.objectContaining(
    kind === "advise" ? { decision: "pass", context: expect.any(String) } : { decision: kind },
  );
}

/** A harness that is removed when the current test ends. */
export const useHarness = (plugin: Plugin, options?: HarnessOptions): Harness =>
  untilTestEnds(new Harness(plugin, options));

/** A project that is removed when the current test ends. */
export const useProject = (options?: ProjectOptions): Project => untilTestEnds(new Project(options));

function untilTestEnds<Thing extends { dispose(): void }>(thing: Thing): Thing {
  onTestFinished(() => thing.dispose());
  return thing;
}
