import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type BrowserContextOptions, chromium, type Page } from "playwright-core";

export const CHROMIUM: string | undefined = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

export interface Visit {
  page: Page;
  /** Script errors, dialogs, and requests for anything but the file itself. */
  mishaps: string[];
  close(): Promise<void>;
}

/** Opens a file in a browser that is offline and has this environment. */
export async function visit(
  file: string,
  env: Record<string, string>,
  options?: BrowserContextOptions,
): Promise<Visit> {
  const browser = await chromium.launch({ executablePath: CHROMIUM, env });
  const page = await browser.newPage({ offline: true, ...options });
  const url = pathToFileURL(file).href;
  const mishaps: string[] = [];
  page.on("pageerror", (error) => mishaps.push(error.message));
  page.on("console", (message) => message.type() === "error" && mishaps.push(message.text()));
  page.on("dialog", (dialog) => mishaps.push(dialog.message()) && dialog.dismiss());
  page.on("request", (request) => request.url() !== url && mishaps.push(request.url()));
  await page.goto(url);
  return { page, mishaps, close: () => browser.close() };
}
