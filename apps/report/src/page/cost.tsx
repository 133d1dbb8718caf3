import { type PlotOptions, rectY, ruleY } from "@observablehq/plot";
import type { JSX } from "preact";
import type { CostRow, Report } from "../data.ts";
import { compact, sum, totalCost, usd } from "./format.ts";
import { Card, Chart } from "./parts.tsx";
import { type Column, Table } from "./table.tsx";

const PALETTE = ["#5b6ee1", "#e8923a", "#2fa796", "#d65c8c", "#9a6bd6", "#8aa53a", "#4aa8dc", "#8b8f9c"];
const DAY_MS = 86_400_000;

type Total = Pick<CostRow, "tokens" | "costUsd"> & { key: string };

function totalsBy(costs: CostRow[], field: "day" | "model"): Total[] {
  return [...new Set(costs.map((row) => row[field]))].map((key) => {
    const rows = costs.filter((row) => row[field] === key);
    return { key, tokens: sum(rows.map((row) => row.tokens)), costUsd: totalCost(rows) };
  });
}

const AMOUNTS: Column<Total>[] = [
  { title: "Tokens", value: (row) => row.tokens, show: (row) => compact(row.tokens) },
  { title: "Cost", value: (row) => row.costUsd, show: (row) => usd(row.costUsd) },
];

export function Cost({ costs, unpricedModels }: Report): JSX.Element {
  const models = totalsBy(costs, "model").sort((a, b) => (b.costUsd ?? 0) - (a.costUsd ?? 0));
  const days = totalsBy(costs, "day").sort((a, b) => b.key.localeCompare(a.key));
  const colourOf = (model: string): string | undefined =>
    PALETTE[models.findIndex(({ key }) => key === model) % PALETTE.length];
  const drawn = costs.filter(({ day, costUsd }) => costUsd && Date.parse(day));
  const unpriced =
    unpricedModels.length > 0 ? ` No price is known for ${unpricedModels.join(", ")}, so totals leave that out.` : "";
  const swatch = ({ key }: Total): JSX.Element => (
    <>
      <i class="swatch" style={{ background: colourOf(key) }} />
      {key}
    </>
  );
  return (
    <Card
      id="cost"
      title="Cost by day and model"
      note={`Estimated from the transcripts at API list prices. A subscription is billed differently.${unpriced}`}
      empty={costs.length === 0 && "No usage is on record."}
    >
      {drawn.length > 0 && (
        <Chart
          label="Cost by day and model. The tables below have the figures."
          options={(width) => bars(drawn, colourOf, width)}
        />
      )}
      <div class="pair">
        <Table
          label="Cost by model"
          rows={models}
          columns={[{ title: "Model", kind: "text", value: (row) => row.key, show: swatch }, ...AMOUNTS]}
        />
        <Table
          label="Cost by day"
          rows={days}
          columns={[{ title: "Day", kind: "text", value: (row) => row.key }, ...AMOUNTS]}
          pageSize={5}
        />
      </div>
    </Card>
  );
}

function bars(costs: CostRow[], colourOf: (model: string) => string | undefined, width: number): PlotOptions {
  const times = costs.map(({ day }) => Date.parse(day));
  const end = Math.max(...times) + DAY_MS;
  // A single day would otherwise be one bar as wide as the page.
  const start = Math.min(...times, end - 14 * DAY_MS);
  return {
    height: 220,
    x: { type: "utc", domain: [start - DAY_MS / 2, end], label: null, ticks: Math.min(10, width / 90) },
    y: { grid: true, label: null, ticks: 4, nice: true, tickFormat: "$~f" },
    color: { type: "identity" },
    marks: [
      rectY(costs, {
        x1: ({ day }) => Date.parse(day) - 0.42 * DAY_MS,
        x2: ({ day }) => Date.parse(day) + 0.42 * DAY_MS,
        y: "costUsd",
        fill: ({ model }) => colourOf(model),
        title: ({ day, model, costUsd }) => `${day}\n${model}: ${usd(costUsd)}`,
        tip: true,
      }),
      ruleY([0], { strokeOpacity: 0.4 }),
    ],
  };
}
