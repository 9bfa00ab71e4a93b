// Bars over categories: side by side, or stacked.

import type { BarsData, Context, SeriesData, StackedData } from "../../messages";
import { chartKind } from "../chart";
import { phrase } from "../context";
import { firstRows, type Layer, seriesData } from "../layer";
import { square } from "../legend";
import { numerals } from "../numbers";
import { bars as drawBars, type Span } from "../shapes";

export const bars = chartKind<BarsData>((chart, context, { isLayered }) => {
  const spans = heights(chart).map(({ values }) => values.map((value): Span => [0, value ?? 0]));
  const type = phrase("chart_bars", context);
  return { type, ...barLayer(chart, spans, chart.series.length, isLayered, context) };
});

export const stacked = chartKind<StackedData>((chart, context, { isLayered }) => ({
  type: phrase("chart_stacked", context),
  ...barLayer(chart, stackedSpans(heights(chart)), 1, isLayered, context),
}));

/** The series as numbers. An infinite bar runs off the plot, and ends in an arrowhead. */
const heights = (chart: BarsData | StackedData): SeriesData[] =>
  chart.series.map(({ name, values }) => ({
    name,
    values: values.map((value) => (value === null ? null : Number(value))),
  }));

/** Each series' bars, from base to tip. Stacks grow up and down from zero separately. */
export function stackedSpans(series: SeriesData[]): Span[][] {
  const [above, below]: [number[], number[]] = [[], []];
  return series.map(({ values }) =>
    values.map((value, i) => {
      const totals = (value ?? 0) < 0 ? below : above;
      const base = totals[i] ?? 0;
      totals[i] = base + (value ?? 0);
      return [base, totals[i]];
    }),
  );
}

/** Where one series' bar starts and ends within its category, as fractions of the category. */
export function lane(index: number, lanes: number, categories: number): Span {
  const margin = categories < 3 ? 0.25 : 0.14;
  const gap = lanes > 1 ? 0.07 : 0;
  const along = (part: number) => margin + ((1 - 2 * margin) * (index + part)) / lanes;
  return [along(gap), along(1 - gap)];
}

function barLayer(
  chart: BarsData | StackedData,
  spans: Span[][],
  lanes: number,
  sheer: boolean,
  context: Context,
): Omit<Layer, "type"> {
  const data = { ...chart, series: heights(chart) };
  return {
    ...seriesData({ ...data, x: numerals(chart.x) ?? chart.x }, context),
    shownColumns: (rows) => firstRows(seriesData(data, context).columns(), rows),
    x: { categories: chart.x },
    y: { values: spans.flat(2).filter(Number.isFinite), ends: "bars" },
    series: chart.series.map(({ name }, index) => ({
      name,
      isArea: true,
      key: (look, id) => square(look, id, { sheer }),
      marks(look, { x, y }, id) {
        const placed = (spans[index] ?? []).map(([base, tip], i) => ({
          cell: x.cell(i),
          ends: [y.at(base), y.at(tip)] as Span,
        }));
        const within = lane(index % lanes, lanes, chart.x.length);
        return drawBars(look, id, placed, within, chart.x.length * lanes, sheer);
      },
    })),
  };
}
