import type { TrailData } from "../../messages";
import { runsOf } from "../axes";
import { chartKind } from "../chart";
import { nameText, phrase } from "../context";
import { seriesData, valuesOf } from "../layer";
import { stroke } from "../legend";
import { html } from "../markup";
import { formatPoint, percent } from "../numbers";
import * as shapes from "../shapes";

/** A trail with more steps than this has no dot at each step. */
const MOST_DOTTED = 200;
const DOT_SIZE = 0.6;

export const trail = chartKind<TrailData>((chart, context) => ({
  ...seriesData(chart, context),
  type: phrase("plot_trail", context),
  x: { values: chart.x, ends: "padded" },
  y: { values: valuesOf(chart.series), ends: "padded" },
  sentences: chart.series.map(({ name, values }) => {
    const isKnown = (y: number | null, i: number) => y !== null && chart.x[i] !== null;
    const ends = [values.findIndex(isKnown), values.findLastIndex(isKnown)].filter((i) => i >= 0);
    const pairs = ends.map((i) => formatPoint(chart.x[i] ?? 0, values[i] ?? 0));
    return `${nameText(name, context)}: ${pairs.join(" → ")}`;
  }),
  series: chart.series.map(({ name, values }) => ({
    name,
    inOrder: "lines",
    key: (look, id) => ({
      width: 30,
      sample: html`${stroke(look, 1.6)}${shapes.dots(look, [shapes.CENTRE], id, DOT_SIZE)}`,
    }),
    marks(look, axes, id) {
      const runs = runsOf(chart.x, values, axes);
      const dotted = values.length <= MOST_DOTTED ? shapes.visible(runs) : [];
      return html`${shapes.curve(look, runs, 1.6)}${shapes.dots(look, dotted, id, DOT_SIZE)}
        ${end(runs[0]?.[0], true)}${end(runs.at(-1)?.at(-1), false)}`;
    },
  })),
}));

/** Marks one end of a trail: a ring at the start, or a disc at the finish. */
function end(place: shapes.Place | undefined, isStart: boolean) {
  if (!place?.every(shapes.inView)) return null;
  const centre = html`cx="${percent(place[0])}" cy="${percent(1 - place[1])}"`;
  return html`<circle class="chart-halo" ${centre} r="6" color="#fff" fill="currentColor"/>
    <circle ${centre} r="3.8" fill="${isStart ? "none" : "currentColor"}" stroke="currentColor"
      stroke-width="1.8"/>`;
}
