import { cpSync, existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { UserError } from "@capsule-hooks/sdk";
import rootPackage from "../../../../package.json" with { type: "json" };
import { BUILTINS } from "../builtins.ts";
import { print } from "../terminal.ts";
import { type Names, templates } from "./templates.ts";

/** The tarballs of the SDK and the test kit. With them, a new plugin needs no Capsule package from a registry. */
const KIT_FOLDER = resolve(import.meta.dirname, "../../../dist/kit");

const { typescript, vitest, "@types/node": nodeTypes } = rootPackage.devDependencies;
const TOOLS = { "@types/node": nodeTypes, typescript, vitest, zod: "^4.0.0" };

export function newPlugin(packageName: string): void {
  const { folder, ...names } = namesOf(packageName);
  if (existsSync(folder) && readdirSync(folder).length > 0)
    throw new UserError(`${resolve(folder)} is not empty. Choose another name, or run this in another folder.`);
  if (!existsSync(KIT_FOLDER))
    throw new UserError(
      'This ch was built without the test kit. Install it again, or run "npm run build" in its checkout.',
    );

  for (const [path, text] of Object.entries(templates(names, { ...kitDependencies(), ...TOOLS }))) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), text);
  }
  cpSync(KIT_FOLDER, join(folder, "vendor"), { recursive: true });
  print(
    `Wrote the plugin ${packageName} in ${resolve(folder)}. Next:`,
    "",
    `  cd ${folder}`,
    "  npm install",
    "  npm test",
  );
}

function namesOf(packageName: string): Names & { folder: string } {
  const folder = /^(?:@[a-z\d][a-z\d._-]*\/)?([a-z][a-z\d]*(?:-[a-z\d]+)*)$/.exec(packageName)?.[1];
  if (!folder)
    throw new UserError(
      `${JSON.stringify(packageName)} cannot name a plugin. Use lower case with hyphens, such as no-force-push or @acme/no-force-push.`,
    );
  const pluginName = folder.replace(/^(capsule-)?plugin-(?=[a-z])/, "");
  if (Object.hasOwn(BUILTINS, pluginName))
    throw new UserError(`${pluginName} is a built-in plugin. Choose another name.`);
  return { packageName, pluginName, folder };
}

const kitDependencies = (): Record<string, string> =>
  Object.fromEntries(
    readdirSync(KIT_FOLDER).map((file) => [
      file.replace(/^capsule-hooks-(.+?)-\d+\.\d+\.\d+.*$/, "@capsule-hooks/$1"),
      `file:vendor/${file}`,
    ]),
  );
