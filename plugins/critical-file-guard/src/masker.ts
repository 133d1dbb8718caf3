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

/** What lies directly in the project's folder, and in that of the call. */
interface Near {
  files: string[];
  folders: Sightings;
}

interface Made {
  masker: Masker;
  /** Who asked. */
  asker: string;
  near: Near;
  env: Context["env"];
  survey: Survey;
  /** Of each file that was read or looked for. */
  sightings: Sightings;
}

/** The resident host uses a masker again until something that it was made from changes. */
const latest = new WeakMap<Options, Made>();

export function maskerFor(policy: Policy, cwd: string | undefined, ctx: Context): Masker {
  const asker = [ctx.projectRoot, cwd, ctx.session.id, ctx.session.agentId].join("\0");
  const last = latest.get(policy.options);
  const known = last?.asker === asker && last.env === ctx.env ? last : undefined;
  const near = known?.near.folders.areCurrent() ? known.near : nearFiles(policy, cwd, ctx);
  const hasSameFiles = near === known?.near || near.files.join("\0") === known?.near.files.join("\0");
  if (known && hasSameFiles && isFresh(known.survey) && known.sightings.areCurrent()) {
    known.near = near;
    return known.masker;
  }
  const made = { ...make(policy, near.files, ctx), asker, near, env: ctx.env };
  latest.set(policy.options, made);
  return made.masker;
}

function nearFiles({ root }: Policy, cwd: string | undefined, { projectRoot }: Context): Near {
  const folders = new Sightings();
  folders.add(projectRoot);
  if (cwd === undefined || cwd === root) return { files: filesIn(root), folders };
  folders.add(cwd);
  return { files: [...filesIn(root), ...filesIn(cwd)], folders };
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
