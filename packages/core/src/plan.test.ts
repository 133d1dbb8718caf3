import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { Host } from "./host.ts";
import { scratchFolder } from "./test-support/host.ts";

const builtin = (name) => async () => ({ default: { name, setup() {} } });
const distribution = {
  builtins: { ...Object.fromEntries(["a", "b", "c", "x"].map((name) => [name, builtin(name)])), "new-b": builtin("b") },
  defaults: ["a", "b", "c"],
  provided: {},
  buildId: "test",
};

function planOf(config, only = undefined, projectRoot = scratchFolder()) {
  writeFileSync(join(projectRoot, "capsule.config.json"), JSON.stringify(config));
  const host = new Host({ projectRoot, env: { HOME: projectRoot }, chCommand: ["ch"], distribution, only });
  return host.withPlan(({ plugins, problems }) => ({ keys: plugins.map(({ key }) => key).join(" "), problems }));
}

it.each([
  [{}, "a b c"],
  [{ plugins: { b: {} } }, "b"],
  [{ defaults: false }, ""],
  [{ defaults: true }, "a b c"],
  [{ defaults: true, plugins: null }, "a b c"],
  [{ defaults: true, plugins: { b: { max: 1 } } }, "a b c"],
  [{ defaults: true, plugins: { x: {}, a: false } }, "b c x"],
  [{ defaults: true, plugins: { x: {}, c: {} } }, "a b x c"],
  [{ defaults: true, plugins: { c: {}, a: {}, b: false } }, "c a"],
  [{ defaults: true, plugins: { "new-b": {} } }, "a new-b c"],
  [{ defaults: true, plugins: { "new-b": {}, a: {} } }, "new-b a c"],
])("%j runs: %s", async (config, keys) => {
  expect(await planOf(config)).toEqual({ keys, problems: [] });
});

it("lets the flag decide what runs", async () => {
  expect((await planOf({ defaults: true, plugins: { a: false } }, ["x", "c", "a"])).keys).toBe("c x");
});

it("keeps `defaults` with the last good config", async () => {
  const root = scratchFolder();
  await planOf({ defaults: true, plugins: { b: false, x: {} } }, undefined, root);
  expect(await planOf({ default: true, plugins: {} }, undefined, root)).toEqual({
    keys: "a c x",
    problems: [expect.stringMatching(/Did you mean "defaults"\?.*last good config/)],
  });
});

it("runs the defaults while `defaults` is not a boolean", async () => {
  expect(await planOf({ defaults: "no" })).toEqual({
    keys: "a b c",
    problems: [expect.stringMatching(/true or false/)],
  });
});

it("takes up a config of a preferred name, and the next one once that is removed", async () => {
  const projectRoot = scratchFolder();
  const host = new Host({ projectRoot, env: { HOME: projectRoot }, chCommand: ["ch"], distribution });
  const running = () => host.withPlan(({ plugins }) => plugins.map(({ key }) => key).join(" "));
  expect(await running()).toBe("a b c");
  writeFileSync(join(projectRoot, "capsule.config.yml"), "plugins: { b: {} }");
  expect(await running()).toBe("b");
  writeFileSync(join(projectRoot, "capsule.config.json"), '{ "plugins": { "x": {} } }');
  expect(await running()).toBe("x");
  rmSync(join(projectRoot, "capsule.config.json"));
  expect(await running()).toBe("b");
});
