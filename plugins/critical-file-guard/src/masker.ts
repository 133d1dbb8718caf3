// Finds the secret values that the project, the home folder and the environment hold. None is ever stored.
import { dirname, join } from "node:path";
import { readSmallFile, Sightings } from "@capsule-hooks/files/internal";
import type { Context } from "@capsule-hooks/sdk";
import { Masker, type SecretSource } from "@capsule-hooks/secrets/internal";
import type { Options } from "./options.ts";
import { isExample, type Policy } from "./policy.ts";
import { filesIn, isFresh, type Survey, surveyOf } from "./survey.ts";

const MAX_FILES = 50;
const MAX_FILE_BYTES = 256 * 1024;

const IN_HOME = ".aws/credentials .netrc .npmrc .pypirc .git-credentials .config/gh/hosts.yml .docker/config.json";

interface Made {
  masker: Masker;
  /** Who asked, and the files that lay near. */
  occasion: string;
  env: Context["env"];
  survey: Survey;
  /** Of each file that was read or looked for. */
  sightings: Sightings;
}

/** The resident host uses a masker again until something that it was made from changes. */
const latest = new WeakMap<Options, Made>();

export function maskerFor(policy: Policy, cwd: string | undefined, ctx: Context): Masker {
  const { root, options } = policy;
  const near = cwd === undefined || cwd === root ? filesIn(root) : [...filesIn(root), ...filesIn(cwd)];
  const occasion = [root, ctx.session.id, ctx.session.agentId, ...near].join("\0");
  const known = latest.get(options);
  if (known?.occasion === occasion && known.env === ctx.env && isFresh(known.survey) && known.sightings.areCurrent())
    return known.masker;
  const made = { ...make(policy, near, ctx), occasion, env: ctx.env };
  latest.set(options, made);
  return made.masker;
}

function make(policy: Policy, near: string[], ctx: Context): Pick<Made, "masker" | "survey" | "sightings"> {
  const { home } = policy;
  const survey = surveyOf(policy, ctx);
  const sightings = new Sightings();
  const read = (path: string, maxBytes?: number): string | undefined => {
    return sightings.add(path) ? readSmallFile(path, maxBytes) : undefined;
  };
  const own = [...new Set([...near, ...survey.paths])].filter((path) => policy.kindOf(path) === "secret");
  const paths = [...own.slice(0, MAX_FILES), ...(home ? IN_HOME.split(" ").map((name) => join(home, name)) : [])];
  const files = paths.flatMap((path): SecretSource[] => {
    const text = read(path, MAX_FILE_BYTES);
    if (!text) return [];
    const examples = near.filter(
      (other) => dirname(other) === dirname(path) && other.startsWith(`${path}.`) && isExample(other),
    );
    return [{ from: policy.display(path), text, example: examples.map((other) => read(other)).join("\n") }];
  });
  return { masker: new Masker([...files, { from: "the environment", variables: ctx.env }]), survey, sightings };
}
