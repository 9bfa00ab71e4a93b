import type { ScatterData, SeriesData } from "../../messages";
import { runsOf } from "../axes";
import { chartKind } from "../chart";
import { phrase } from "../context";
import { type Series, seriesData, valuesOf } from "../layer";
import type { Look } from "../looks";
import { html } from "../markup";
import { isWhole } from "../numbers";
import * as shapes from "../shapes";

/** With more values than this, each series' dots are drawn as a single path. */
const CROWD = 600;

export const scatter = chartKind<ScatterData>((chart, context, { isLayered }) => ({
  ...seriesData(chart, context),
  type: phrase("chart_scatter", context),
  x: { values: chart.x, ends: "padded", whole: chart.x.every(isWhole) },
  y: { values: valuesOf(chart.series), ends: "round" },
  series: chart.series.map((series) => ({
    ...scattered(series, chart),
    inOrder: isLayered ? "dots" : undefined,
  })),
}));

export function scattered(
  { name, values }: SeriesData,
  chart: Pick<ScatterData, "x" | "series">,
): Series {
  const crowded = chart.x.length * chart.series.length > CROWD;
  return {
    name,
    marks(look, axes, id) {
      const places = shapes.visible(runsOf(chart.x, values, axes));
      return crowded ? shapes.specks(look, places) : shapes.dots(look, places, id);
    },
    key: (look, id) => ({
      width: 14,
      sample: crowded ? speck(look) : shapes.dots(look, [shapes.CENTRE], id),
    }),
  };
}

/** A speck for the legend, drawn in a plot-sized box centred on the key to keep its shape. */
function speck(look: Look) {
  const { WIDTH, HEIGHT, CENTRE } = shapes;
  return html`<g transform="translate(7 8) scale(1.6)">
    <svg x="${-WIDTH / 2}" y="${-HEIGHT / 2}" width="${WIDTH}" height="${HEIGHT}">
      ${shapes.specks(look, [CENTRE], 1.8)}
    </svg>
  </g>`;
}
