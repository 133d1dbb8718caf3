/** A word that marks a stand-in for the real file, as in `.env.example` or `key.sample.pem`. */
const PLACEHOLDER = /(?:^|[._-])(?:examples?|samples?|templates?|tmpl|tpl|dist|defaults?|schema|skel|stub)(?:$|[._-])/;

/** Code, prose and pictures, whatever they are named after: `.env.d.ts`, `id_rsa.md`. */
const NOT_DATA =
  /\.(?:[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|php|cs|c|h|cpp|vue|svelte|html|css|mdx?|rst|j2|jinja2?|erb|png|svg)$/;

const BACKUP_SUFFIX = /(?:\.(?:bak|backup|old|orig|save|swp|tmp)|~)+$/;

const ENV_FILE = /^\.env(?:$|[._-])|\.env(?:\.local)?$|^\.(?:envrc(?:\.local|\.private)?|flaskenv|dev\.vars(?:\..+)?)$/;

const PRIVATE_KEY =
  /^id_(?:rsa|dsa|ecdsa|ed25519)(?:$|[._-])|_(?:rsa|dsa|ecdsa|ed25519)$|^ssh_host_\w+_key$|\.(?:pem|key|p8|p12|pfx|ppk|jks|keystore|kdbx)$/;

const CREDENTIAL_FILE = new RegExp(
  `^(?:${[
    String.raw`[._]netrc|\.pgpass|\.my\.cnf|\.pypirc|\.git-credentials|\.htpasswd|\.vault[-_](?:token|pass(?:word)?)`,
    String.raw`\.s3cfg|\.boto|\.dockercfg|\.credentials|\.secrets|kubeconfig|.+\.kubeconfig|.+\.tfstate`,
    String.raw`(?:.*[._-])?credentials\.(?:json|ya?ml|toml|ini|csv|txt|xml|tfrc\.json)`,
    String.raw`\.?secrets?(?:\.(?:local|dev|development|staging|prod|production))?\.(?:json|ya?ml|toml|ini|txt|tfvars)`,
    String.raw`(?:client[_-]secret|service[_-]?account|.*firebase-adminsdk).*\.json`,
  ].join("|")})$`,
);

/** Files that only their folder gives away. */
const CREDENTIAL_PATH =
  /(?:^|\/)(?:\.(?:aws|gem|cargo|bundle)\/credentials|\.docker\/config\.json|\.kube\/config|\.config\/gh\/hosts\.yml|\.?composer\/auth\.json|\.ssh\/(?!config|known_hosts|authorized_keys|allowed_signers|environment$|rc$)[^/]+)$/;

/** A project's `.npmrc` holds settings and is committed; the one in a home folder holds the registry token. */
const HOME_NPMRC = /^(?:~|\/root|(?:[a-z]:)?\/(?:home|users)\/[^/]+)\/\.npmrc$/;

/** Every secret path holds one of these. Compiling the expressions above takes a hook over a millisecond. */
const HINTS = [
  "env .vars _rsa dsa _ed25519 key .pem .p8 .p12 .pfx .ppk .jks .kdbx netrc pass .cnf .pypirc credentials .vault",
  "cfg .boto secret kube .tfstate account adminsdk .docker hosts.yml auth.json .ssh .npmrc",
].flatMap((line) => line.split(" "));

/**
 * Whether a file of this name usually holds secrets: `.env` and its variants, private keys and credential files,
 * but not their examples and templates. It goes by the path alone, in any letter case, and does not touch the disk.
 */
export function isSecretFile(path: string): boolean {
  const normal = path.toLowerCase().replaceAll("\\", "/");
  if (!HINTS.some((hint) => normal.includes(hint))) return false;
  const fullName = normal.slice(normal.lastIndexOf("/") + 1);
  // Most projects have these, and no other name with a hint.
  if (fullName === ".env" || fullName === ".env.local") return true;
  if (fullName === ".env.example") return false;
  const name = fullName.replace(BACKUP_SUFFIX, "");
  if (name.endsWith(".pub") || NOT_DATA.test(name) || isPlaceholder(name)) return false;
  return (
    ENV_FILE.test(name) ||
    PRIVATE_KEY.test(name) ||
    CREDENTIAL_FILE.test(name) ||
    CREDENTIAL_PATH.test(normal) ||
    HOME_NPMRC.test(normal)
  );
}

/** Keys are named after hosts and profiles, so `example.com.key` and `default.pem` are real. */
const isPlaceholder = (name: string): boolean =>
  PLACEHOLDER.test(name.replace(/example\.(?:com|org|net)|^default\.(?=pem$|key$)/, ""));
