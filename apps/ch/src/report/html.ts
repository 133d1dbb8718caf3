import { createHash } from "node:crypto";
import type { Report } from "@capsule-hooks/report";

/** The build puts the bundled `apps/report` here. */
declare const PAGE_SCRIPT: string;
declare const PAGE_STYLE: string;

/** The user's text is only ever in the JSON, and the policy lets the page run one script and fetch nothing. */
export function toHtml(report: Report): string {
  const script = PAGE_SCRIPT;
  const hash = createHash("sha256").update(script).digest("base64");
  const policy = `default-src 'none'; script-src 'sha256-${hash}'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'`;
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="${policy}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Capsule report</title>
<style>${PAGE_STYLE}</style>
</head>
<body>
<noscript>This report needs JavaScript. It uses no network.</noscript>
<div id="page"></div>
<script type="application/json" id="report">${JSON.stringify(report).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
}
