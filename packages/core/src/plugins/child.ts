import type { ModuleLoader, ProvidedModules } from "../code/loader.ts";
import type { Place } from "../context.ts";
import { withTimeLimit } from "../deadline.ts";
import { causeOf } from "../text.ts";
import { startWatchdog } from "../watchdog.ts";
import type { FromChild, ToChild } from "./child-messages.ts";
import { loadExternal, loaderFor } from "./external.ts";
import { type Instance, OptionsError } from "./instantiate.ts";
import { type Done, perform } from "./jobs.ts";

/** The main function of an external plugin's own process. */
export function servePlugin(provided: ProvidedModules): void {
  const send = process.send?.bind(process);
  const pending = new Set<(error: unknown) => void>();
  let plugin: { loader: ModuleLoader; instance: Promise<Instance>; place: Place };

  async function work({ job, session, timeoutMs }: ToChild): Promise<Done> {
    const instance = await plugin.instance;
    return withTimeLimit(timeoutMs, (signal) => perform(instance, job, { place: plugin.place, session, signal }));
  }

  process.on("message", async (message: ToChild) => {
    if (message.load) {
      const { source, place } = message.load;
      const loader = loaderFor(place, provided, source.snapshot);
      plugin = { loader, place, instance: loadExternal(source, place, provided, loader) };
    }
    const reply = (outcome: Pick<FromChild, "done" | "failure">): void => {
      if (!pending.delete(fail)) return;
      const { stamps, snapshot } = plugin.loader;
      send?.({ id: message.id, stamps, ...(message.job.kind === "manifest" && { snapshot }), ...outcome });
    };
    const fail = (error: unknown): void =>
      reply({ failure: { cause: causeOf(error), inOptions: error instanceof OptionsError } });
    pending.add(fail);
    work(message).then((done) => reply({ done }), fail);
  });
  process.on("uncaughtException", (error) => {
    for (const fail of [...pending]) fail(error);
  });
  // The negative id is this process's own group, which holds whatever the plugin started.
  const group = process.platform === "win32" ? process.pid : -process.pid;
  process.on("disconnect", () => process.kill(group, "SIGKILL"));
  startWatchdog(group);
}
