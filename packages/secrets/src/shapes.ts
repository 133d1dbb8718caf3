// Secrets that their own form gives away.
import { type Found, matchesOf } from "./values.ts";

/** Each token holds one of its row's marks. Only the patterns whose mark a text has are compiled. */
export const TOKENS: readonly [name: string, marks: string, shape: RegExp][] = [
  ["Anthropic key", "sk-ant-", /sk-ant-[\w-]{16,}/],
  ["API key", "sk-", /sk-(?:proj|svcacct|admin|or)-[\w-]{16,}|sk-[A-Za-z\d]{20,}/],
  ["GitHub token", "ghp_ gho_ ghu_ ghs_ ghr_ github_pat_", /gh[pousr]_[A-Za-z\d]{20,}|github_pat_\w{22,}/],
  [
    "GitLab token",
    "glpat- gldt- glrt- glptt- glcbt- glft- gloas- glsoat- glimt- glagent-",
    /gl(?:pat|dt|rt|ptt|cbt|ft|oas|soat|imt|agent)-[\w-]{20,}(?:\.\w{2}\.\w{9}|\.\w{9})?/,
  ],
  ["AWS access key", "AKIA ASIA ABIA ACCA", /(?:AKIA|ASIA|ABIA|ACCA)[A-Z\d]{16}\b/],
  ["Google key", "AIza GOCSPX- ya29. 1//0", /AIza[\w-]{30,}|GOCSPX-[\w-]{20,}|ya29\.[\w.-]{20,}|1\/\/0[\w-]{40,}/],
  ["Slack token", "xox xapp-", /(?:xox[a-z]|xapp)-\d[\w-]{8,}/],
  ["Discord token", ".", /[MNO][\w-]{22,27}\.[\w-]{6}\.[\w-]{27,}/],
  ["Stripe key", "k_live_ k_test_ whsec_", /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/=]{24,}/],
  [
    "registry token",
    "npm_ pypi-Ag rubygems_ dckr_pat_",
    /npm_[A-Za-z\d]{30,}|pypi-Ag[\w-]{40,}|rubygems_[a-f\d]{48}|dckr_pat_[\w-]{20,}/,
  ],
  [
    "access token",
    "hf_ gsk_ r8_ lin_api_ ntn_ sbp_ nfp_ shp _v1_",
    /(?:hf|gsk|r8|lin_api|ntn|sbp|nfp|shp(?:at|ca|pa|ss)|do[opr]_v1)_[A-Za-z\d]{30,}/,
  ],
  [
    "service key",
    "xai- pplx- dapi PMAK- AGE-SECRET",
    /(?:xai|pplx)-[A-Za-z\d]{40,}|dapi[a-f\d]{32}|PMAK-[a-f\d-]{50,}|AGE-SECRET-KEY-1[A-Z\d]{50,}/,
  ],
  [
    "service token",
    "hvs. hvb. glsa_ sntry ATATT3 sb_secret_ tskey-",
    /(?:hv[sb]\.|glsa_|sntry[su]_|ATATT3|sb_secret_|tskey-[a-z]{3,6}-)[\w=+/-]{24,}/,
  ],
  ["SendGrid key", "SG.", /SG\.[\w-]{16,32}\.[\w-]{30,}/],
  ["Telegram token", ":AA", /(?:bot)?\d{8,10}:AA[\w-]{30,}/],
  ["JSON Web Token", "eyJ", /eyJ[\w-]{8,}\.[\w-]{2,}\.[\w.-]*[\w-]/],
];

// A token starts a word, which keeps the search linear. In JSON, a URL or coloured output, an escape may precede it.
const START = String.raw`(?:(?<![\w-])|(?<=\\[nrt]|%3D|%20|\[\d{1,2}m|:-))`;

const patterns = new Map<RegExp, RegExp>();

const MARKS = TOKENS.map(([, marks]) => marks.split(" "));

const findTokens = (text: string): Found[] =>
  TOKENS.filter((_, row) => MARKS[row]?.some((mark) => text.includes(mark))).flatMap(([name, , shape]) => {
    const pattern = patterns.get(shape) ?? new RegExp(`${START}(?:${shape.source})`, "g");
    patterns.set(shape, pattern);
    return Array.from(text.matchAll(pattern), ({ index, 0: token }) => ({
      start: index,
      end: index + token.length,
      name,
    }));
  });

// A key that was cut short has no last line: it ends with its base64.
const PRIVATE_KEY =
  /-----BEGIN [A-Z\d ]{0,20}PRIVATE KEY(?: BLOCK)?-----(?:(?:(?!-----)[\s\S]){0,16000}-----END [A-Z\d ]{1,40}-----|(?:(?:\s|\\[nr]){1,40}[A-Za-z\d+/=]{16,}){1,400})/dg;

const WEBHOOK =
  /(?:discord(?:app)?\.com\/api\/(?:v\d+\/)?webhooks\/|hooks\.slack\.com\/[a-z]+\/|webhook\.office\.com\/webhookb2\/|hooks\.zapier\.com\/hooks\/)([\w@/-]{16,})/dg;

const URL_PASSWORD = /(:\/\/[^\s:/@"'`]{0,256}:)([^\s/"'`]{1,256})(?=@[\w[$])/dg;

const HEADER =
  /(authorization\\?["']?\]?[ \t]{0,8}[:=,][ \t]{0,8}(?:[|>][+-]?\r?\n[ \t]{1,80}|\r?\n[ \t]{0,80}(?=["'`]))?\\?["'`]?(?:(?:bearer|basic|token|bot|apikey) {1,8})|\bbearer (?=[\w.~+/-]{20}))([\w.~+/=:-]{4,})/dgi;

/** A name alone before the host is a user's, unless it has a digit or is long. */
const URL_TOKEN =
  /\bhttps?:\/\/((?=[\w%.~+-]{0,256}\d)[\w%.~+-]{6,256}|[\w%~+-]{20,256})(?=(?::|:x-oauth-basic)?@[\w[$])/dg;

// A pattern is compiled on its first use, so a quick look for its mark saves most of a cold call.
export function findKnownShapes(text: string): Found[] {
  const found: Found[] = [];
  const add = (more: Found[], isByShape?: true): void => {
    for (const each of more) found.push(isByShape ? { ...each, isByShape } : each);
  };
  if (text.includes("PRIVATE KEY")) add(matchesOf(text, PRIVATE_KEY, "private key"), true);
  if (text.includes("hook")) add(matchesOf(text, WEBHOOK, "webhook address"), true);
  if (/(?:^|[^\w-])[\w-]{14}/.test(text)) add(findTokens(text), true);
  if (text.includes("://") && text.includes("@"))
    add([...matchesOf(text, URL_PASSWORD, "URL password"), ...matchesOf(text, URL_TOKEN, "token")]);
  const lowerCase = text.toLowerCase();
  if (lowerCase.includes("authorization") || lowerCase.includes("bearer"))
    add(matchesOf(text, HEADER, "authorization"));
  return found;
}
