import { type PlotOptions, plot } from "@observablehq/plot";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";

interface CardProps {
  id: string;
  title: string;
  note?: string;
  /** Shown in place of the content, when there is nothing to show. */
  empty?: string | false;
  children: ComponentChildren;
}

export function Card({ id, title, note, empty, children }: CardProps): JSX.Element {
  return (
    <section id={id} aria-labelledby={`${id}-title`}>
      <h2 id={`${id}-title`}>{title}</h2>
      {!empty && note && <p class="note">{note}</p>}
      {empty ? <p class="empty">{empty}</p> : children}
    </section>
  );
}

export function Search({ label, onSearch }: { label: string; onSearch(query: string): void }): JSX.Element {
  return (
    <input
      type="search"
      aria-label={label}
      placeholder={label}
      onInput={(event) => onSearch(event.currentTarget.value)}
    />
  );
}

interface ChartProps<Datum> {
  /** What a screen reader says in its place. */
  label: string;
  options(width: number): PlotOptions;
  onPick?(datum: Datum): void;
}

export function Chart<Datum>({ label, options, onPick }: ChartProps<Datum>): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const element = frame.current as HTMLDivElement;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    observer.observe(element);
    setWidth(element.clientWidth);
    return () => observer.disconnect();
  }, []);
  useLayoutEffect(() => {
    if (width === 0) return;
    const chart = plot({ width, marginLeft: 48, marginTop: 24, ...options(width) });
    chart.addEventListener("click", () => chart.value && onPick?.(chart.value));
    frame.current?.replaceChildren(chart);
  }, [width, options, onPick]);
  return <div class="chart" role="img" aria-label={label} ref={frame} />;
}
