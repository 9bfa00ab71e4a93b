import type { Context, HistogramData, Label } from "../../messages";
import type { Axes } from "../axes";
import { chartKind } from "../chart";
import { nameLabel, nameText, phrase, plainLabel } from "../context";
import { firstRows, rangeSentence } from "../layer";
import { square } from "../legend";
import { filled, type Look } from "../looks";
import { html, type Markup } from "../markup";
import { formatFor } from "../numbers";
import * as shapes from "../shapes";

type Counts = (number | null)[];

export const histogram = chartKind<HistogramData>((chart, context, { isLayered }) => {
  const { x: edges, series } = chart;
  const overlap = series.length > 1 || isLayered;
  const xName = chart.xAxis.label ?? "x";
  const bound = (sign: string) => plainLabel(`${nameText(xName, context)} ${sign}`);
  const counts = series.map((one) => ({ ...one, label: countHeading(one.name, chart, context) }));
  // A log axis has no zero, so it makes room for a bin that starts there.
  const reach = edges.map((edge, i) =>
    chart.xAxis.log && edge <= 0 ? (edges[i + 1] ?? 0) / 10 : edge,
  );
  return {
    x: { values: reach, ends: "exact", whole: edges.every(Number.isInteger) },
    y: { values: [0, ...series.flatMap(({ values }) => values)], ends: "bars", whole: true },
    yLabel: plainLabel(phrase("chart_count", context)),
    series: series.map(({ name, values }, variant) => ({
      name,
      isArea: true,
      // Overlapping fills blend, so the outlines differ too.
      key: (look, id) => square({ ...look, variant }, id, { sheer: overlap, dashed: overlap }),
      marks: (look, axes, id) =>
        (overlap ? steps : bars)(edges, values, { ...look, variant }, axes, id),
    })),
    type: phrase("chart_histogram", context),
    // The description gives the range of the values, which says more than the bars' heights.
    sentences: series.map(({ name, values }) => {
      const occupied = values.flatMap((count, i) => (count ? edges.slice(i, i + 2) : []));
      return rangeSentence(name, occupied, context);
    }),
    columns: () => [
      { name: xName, label: bound("≥"), values: edges.slice(0, -1) },
      { name: xName, label: bound("<"), values: edges.slice(1) },
      ...counts,
    ],
    shownColumns(rows) {
      const kept = edges.slice(0, rows + 1);
      const ends = kept.map(formatFor(kept));
      const texts = ends.slice(1).map((right, i) => `${ends[i]} – ${right}`);
      return [{ name: xName, values: kept.slice(0, -1), texts }, ...firstRows(counts, rows)];
    },
  };
});

/** The heading of a series' counts. The series' name alone would say what was measured. */
function countHeading(name: string, chart: HistogramData, context: Context): Label {
  const { xAxis, yAxis, series } = chart;
  const count = yAxis.label
    ? nameLabel(yAxis.label, context)
    : plainLabel(phrase("chart_count", context));
  const own = nameLabel(name, context);
  const saidAlready = [count.text, nameText(xAxis.label ?? "x", context)].includes(own.text);
  if (saidAlready && series.length === 1) return count;
  return { html: `${count.html} (${own.html})`, text: `${count.text} (${own.text})` };
}

const bin = (edges: number[], i: number, { x }: Axes): shapes.Span => [
  x.at(edges[i] ?? 0),
  x.at(edges[i + 1] ?? 0),
];

function bars(edges: number[], counts: Counts, look: Look, axes: Axes, id: string): Markup {
  const placed = counts.map((count, i) => ({
    cell: bin(edges, i, axes),
    ends: [axes.y.at(0), axes.y.at(count ?? 0)] as shapes.Span,
  }));
  return shapes.bars(look, id, placed, [0.07, 0.93], edges.length);
}

/** Draws a histogram as a translucent area with an outline, for when it overlaps other marks. */
function steps(edges: number[], counts: Counts, look: Look, axes: Axes, id: string): Markup {
  const runs: shapes.Place[][] = [];
  const rectangles = counts.map((count, i) => {
    if (!count) return null;
    const [left, right] = bin(edges, i, axes);
    const top = Math.max(0, axes.y.at(count));
    if (!counts[i - 1]) runs.push([[left, 0]]);
    runs.at(-1)?.push([left, top], [right, top]);
    if (!counts[i + 1]) runs.at(-1)?.push([right, 0]);
    return shapes.rectangle([left, right], [0, top]);
  });
  // Crisp edges leave no seam between neighbouring bins.
  return html`<g shape-rendering="crispEdges">${filled(look, id, html`${rectangles}`, true)}</g>
    ${shapes.curve(look, runs, 1.5)}`;
}
