import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { useProject } from "@capsule-hooks/testing/vitest";
import { execaSync } from "execa";
import { expect, it } from "vitest";
import { expectWorkingInstall, INSTALL_LIMIT, ROOT, registryEnv, succeed } from "./packaging/installs.ts";

/** A repository of the files as they are now, so that the test needs no commit. */
function snapshot(): string {
  const repository = useProject({ install: "none", name: "capsule" });
  const files = execaSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: ROOT,
  }).stdout;
  for (const file of files.split("\0"))
    if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), repository.path(file));
  repository.git("init", "--quiet");
  repository.git("add", "--all");
  repository.git("commit", "--quiet", "--message=Snapshot");
  return repository.root;
}

it("installs from a git URL", INSTALL_LIMIT, async () => {
  const project = useProject({ install: "none", files: { "package.json": "{}" } });
  await succeed(project, ["npm", "install", "-D", `git+${pathToFileURL(snapshot())}`], { env: registryEnv() });
  await expectWorkingInstall(project, project.path("node_modules/.bin"));

  await succeed(project, [project.path("node_modules/.bin/ch"), "new", "mine"]);
  const kit = manifestKit(project.read("mine/package.json"));
  expect(await succeed(project, ["tar", "-tzf", join("mine", kit)])).toContain("package/dist/vitest.d.ts");
});

const manifestKit = (text: string): string =>
  JSON.parse(text).devDependencies["@capsule-hooks/testing"].replace("file:", "");
