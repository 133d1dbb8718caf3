import { createRequire } from "node:module";
import { onTestFinished } from "vitest";

const Database = createRequire(import.meta.url)("libsql");

/** Runs SQL as another program would, and returns what closes the connection. */
export function openAndRun(file, sql) {
  const database = new Database(file);
  database.exec(sql);
  const close = () => void (database.open && database.close());
  onTestFinished(close);
  return close;
}
