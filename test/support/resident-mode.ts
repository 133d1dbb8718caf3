import { createProject } from "@capsule-hooks/testing";

// Makes every `project.init()` of a suite install the resident host.
const sample = createProject({ install: "none" });
const prototype = Object.getPrototypeOf(sample);
const { init } = prototype;
prototype.init = function (...flags) {
  return init.call(this, "--fast", ...flags);
};
sample.dispose();
