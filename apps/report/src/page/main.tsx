import { type JSX, render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { Report } from "../data.ts";
import { Cost } from "./cost.tsx";
import { Discoveries } from "./discoveries.tsx";
import { compact, count, day, minute, totalCost, usd } from "./format.ts";
import { Blocks, PluginLedger } from "./plugins.tsx";
import { Sessions } from "./sessions.tsx";
import { Files, Subagents, Tasks } from "./work.tsx";

/** It follows the system until it is pressed. */
function ThemeSwitch(): JSX.Element {
  const [scheme, setScheme] = useState("");
  useLayoutEffect(() => document.documentElement.style.setProperty("color-scheme", scheme), [scheme]);
  const flip = (): void => {
    const isDark = scheme ? scheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    setScheme(isDark ? "light" : "dark");
  };
  return (
    <button type="button" class="chip" onClick={flip}>
      Light / dark
    </button>
  );
}

/** The headline figures, which are also the page's table of contents. */
function Totals({ sessions, costs, files, tasks, subagents, discoveries, blocks, ledger }: Report): JSX.Element {
  const totals = [
    ["sessions", "Sessions", count(sessions.length)],
    ["cost", "Cost, est.", usd(totalCost(costs))],
    ["files", "Files touched", count(files.rows.length) + (files.isCut ? "+" : "")],
    ["tasks", "Tasks finished", count(tasks.length)],
    ["subagents", "Subagents", count(subagents.length)],
    ["discoveries", "Discoveries", count(discoveries.rows.length) + (discoveries.isCut ? "+" : "")],
    ["blocks", "Blocks", count(blocks.length)],
    ["ledger", "Tokens saved, est.", compact(ledger.total.tokensSaved)],
  ];
  return (
    <nav aria-label="Totals and sections">
      {totals.map(([id, label, figure]) => (
        <a key={id} href={`#${id}`}>
          <strong>{figure}</strong> {label}
        </a>
      ))}
    </nav>
  );
}

function Page(report: Report): JSX.Element {
  const { project, sessions, createdAt } = report;
  const [first, last] = [sessions.at(-1), sessions[0]];
  return (
    <>
      <header>
        <div>
          <p class="brand">Capsule report</p>
          <h1>{project}</h1>
          <p class="note">
            {first && last && `Sessions from ${day(first.startedAt)} to ${day(last.endedAt)}. `}
            Written {minute(createdAt)}.
          </p>
        </div>
        <ThemeSwitch />
      </header>
      <Totals {...report} />
      <main>
        <Sessions sessions={sessions} />
        <Cost {...report} />
        <Files {...report} />
        <div class="pair">
          <Tasks {...report} />
          <Subagents {...report} />
        </div>
        <Discoveries {...report} />
        <Blocks {...report} />
        <PluginLedger {...report} />
      </main>
    </>
  );
}

const report: Report = JSON.parse(document.getElementById("report")?.textContent ?? "");
document.title = `${report.project} · Capsule report`;
render(<Page {...report} />, document.getElementById("page") as HTMLElement);
