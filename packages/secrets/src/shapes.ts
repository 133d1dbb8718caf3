export const MASK = "[REDACTED]";

/** `$NAME`, `${name}`, `$(command)`, `{{ name }}`, `<name>`, `%NAME%` or a mask: it stands for a secret, and is none. */
export const isPlaceholder = (value: string): boolean =>
  /^(?:\\?\$(?:[{(]|[A-Z_][A-Z\d_]*$|[a-z_]+$|\d$|env:)|#?\{|<|%\w+%$|%s$|\[REDACTED|[*.…•]+$|x{3,}$|your[_-])/.test(
    value,
  );

const TOKENS = [
  /sk-(?:ant|proj|svcacct|admin|or)-[\w-]{16,}/, // Anthropic, OpenAI, OpenRouter
  /sk-[A-Za-z\d]{20,}/,
  /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{22,}/,
  /gl(?:pat|dt|rt|ptt|cbt|ft|oas|soat|imt|agent)-[\w-]{20,}(?:\.\w{2}\.\w{9}|\.\w{9})?/,
  /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b/,
  /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{20,}|1\/\/0[\w-]{40,}/, // Google
  /(?:xox[a-z]|xapp)-\d[\w-]{8,}/, // Slack
  /[MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,}/, // Discord
  /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/=]{24,}/, // Stripe
  /npm_[A-Za-z\d]{30,}|pypi-Ag[\w-]{40,}|rubygems_[a-f\d]{48}|dckr_pat_[\w-]{20,}/,
  /(?:hf|gsk|r8|lin_api|ntn|sbp|nfp|shp(?:at|ca|pa|ss)|do[opr]_v1)_[A-Za-z\d]{30,}/,
  /(?:xai|pplx)-[A-Za-z\d]{40,}|dapi[a-f\d]{32}|PMAK-[a-f\d-]{50,}|AGE-SECRET-KEY-1[A-Z\d]{50,}/,
  /(?:hv[sb]\.|glsa_|sntry[su]_|ATATT3|sb_secret_|tskey-[a-z]{3,6}-)[\w=+/-]{24,}/,
  /SG\.[\w-]{16,32}\.[\w-]{30,}/, // SendGrid
  /(?:bot)?\d{8,10}:AA[\w-]{30,}/, // Telegram
  /eyJ[\w-]{8,}\.[\w-]{2,}\.[\w.-]*[\w-]/, // JSON Web Token
];

// A token starts a word, which keeps the search linear. In JSON, a URL or coloured output, an escape may precede it.
const TOKEN = new RegExp(
  String.raw`(?:(?<![\w-])|(?<=\\[nrt]|%3D|%20|\[\d{1,2}m|:-))(?:${TOKENS.map(({ source }) => source).join("|")})`,
  "g",
);

// A key that was cut short has no last line: it ends with its base64.
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----)[\s\S]){0,16000}-----END [A-Z\d ]{1,40}-----|(?:(?:\s|\\[nr]){1,40}[A-Za-z\d+/=]{16,}){1,400})/g;

const WEBHOOK =
  /(discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\/|hooks\.slack\.com\/[a-z]+\/|webhook\.office\.com\/webhookb2\/|hooks\.zapier\.com\/hooks\/)[\w@/-]{16,}/g;

const URL_PASSWORD = /(:\/\/[^\s:/@"'`]{0,256}:)([^\s/"'`]{1,256})(?=@[\w[$])/g;

const HEADER =
  /(authorization\\?["']?\]?[ \t]{0,8}[:=,][ \t]{0,8}\\?["'`]?(?:(?:bearer|basic|token|bot|apikey) {1,8})|\bbearer (?=[\w.~+/-]{20}))([\w.~+/=:-]{4,})/gi;

/** Masks what is a secret by its look alone. */
export function redactKnownShapes(text: string): string {
  let result = text;
  // A pattern is compiled on its first use, so a quick look for its mark saves most of a cold call.
  if (text.includes("PRIVATE KEY")) result = result.replace(PRIVATE_KEY, MASK);
  if (text.includes("hook")) result = result.replace(WEBHOOK, `$1${MASK}`);
  if (text.includes("://")) result = result.replace(URL_PASSWORD, maskValue);
  if (/[\w-]{14}/.test(text)) result = result.replace(TOKEN, MASK);
  if (/authorization|bearer/i.test(text)) result = result.replace(HEADER, maskValue);
  return result;
}

const maskValue = (whole: string, lead: string, value: string): string => (isPlaceholder(value) ? whole : lead + MASK);
