// What a path's name says of its worth.
import { dirname } from "node:path";
import { isSecretFile } from "@capsule-hooks/secrets/files";
import { REBUILT_FOLDERS, words } from "@capsule-hooks/shell/internal";

const OUTPUT = words(`dist build out target coverage htmlcov obj _build .build .output .cache cache caches .gradle venv
  vendor Pods tmp temp .tmp logs generated __generated__ storybook-static playwright-report test-results _site
  cdk.out .serverless .docusaurus .astro .eslintcache .coverage .DS_Store Thumbs.db nohup.out CMakeFiles
  .ipynb_checkpoints blob-report coverage.xml coverage.html coverage.out cover.out lcov.info junit.xml tfplan`);

const OUTPUT_FILE =
  /\.(?:log|tmp|temp|py[co]|o|class|orig|rej|swp|pid|sock|tsbuildinfo|egg-info|p?prof|profraw|tfplan|snap\.new)$|^\._|^\.coverage\.|~$|^cmake-build-/;

/** Nobody keeps work there, so git is not even asked. */
export const isDependency = (path: string): boolean => path.split("/").some((name) => REBUILT_FOLDERS.has(name));

/** Build output, dependencies and temporary files. Give it only the part of a path that is the user's choice. */
export function isDisposable(path: string): boolean {
  const names = path.split("/");
  // `src/cache` is code.
  const sourceAt = names.includes("src") ? names.indexOf("src") : names.length;
  const isOutput = (name: string, at: number): boolean =>
    OUTPUT.has(name) && (at < sourceAt || /^\.|generated/.test(name));
  return names.some((name, at) => REBUILT_FOLDERS.has(name) || isOutput(name, at) || OUTPUT_FILE.test(name));
}

/** A package manager writes these, so a change to one is nobody's work. */
export const isLockfile = (path: string): boolean => /(?:[.-]lock(?:\.json|\.yaml|b)?|\/go\.sum)$/.test(path);

/** Most of what git ignores is made again. These are ignored because they are private. */
export const isPrecious = (path: string): boolean =>
  isSecretFile(path) ||
  /\.(?:db|sqlite3?|duckdb|rdb|dump|sql|sql\.gz|local(?:\.\w+)?|md)$|(?:^|\/)\.?(?:\w*data|db|uploads|media|storage|backups?|notes|private|secrets|volumes)(?:\/|$)/i.test(
    path,
  );

export const isDisk = (path: string): boolean =>
  /^\/dev\/(?:[shv]d[a-z]|xvd|nvme|mmcblk|r?disk|md\d|dm-|mapper\/|k?mem$)/.test(path);

export const isSystemFolder = (path: string): boolean =>
  /^\/(?:(?:bin|boot|dev|etc|home|lib|lib64|opt|root|sbin|srv|usr|usr\/(?:bin|lib)|var|var\/lib|Users|System|Library|Applications)\/?)?$/.test(
    path,
  );

/** Such folders are often closed to the user, so that a look finds nothing where `sudo` would. */
export const isServiceData = (path: string): boolean =>
  /^\/(?:var\/(?:lib|www|backups|log|mail|spool)|etc|boot|srv|data|mnt|media|Volumes)(?:\/|$)/.test(path);

/** The system's temporary folders and caches. */
export const isScratchByName = (path: string): boolean =>
  /^(?:\/private)?\/(?:tmp|var\/(?:tmp|folders|cache|run|lock|lib\/(?:apt\/lists|dpkg\/lock[\w-]*))|run|proc|sys|dev)(?:\/|$)/.test(
    path,
  );

/** From the home folder: what tools download or compile again. */
export const isHomeCache = (path: string): boolean =>
  /^(?:\.(?:cache|npm|node-gyp|yarn\/(?:berry\/)?cache|bun\/install|m2\/repository|ivy2|cargo\/(?:registry|git)|nuget\/packages|pub-cache|cocoapods|zcompdump[^/]*|local\/share\/(?:pnpm|virtualenvs))|go\/pkg|Library\/(?:Caches|Logs|pnpm))(?:\/|$)/.test(
    path,
  );

/** From the home folder: what people keep there. These are asked about even where a look finds nothing. */
export const isPersonalFolder = (path: string): boolean =>
  /^(?:documents|desktop|downloads|pictures|photos|music|movies|videos|library|dropbox|projects|code|work|workspace|backups?|\.(?:ssh|gnupg|aws|kube|config|local|claude))(?:\/\*)?$/i.test(
    path,
  );

export function withFoldersAbove(path: string): string[] {
  const paths = [path];
  for (let at = path; dirname(at) !== at; at = dirname(at)) paths.push(dirname(at));
  return paths;
}
