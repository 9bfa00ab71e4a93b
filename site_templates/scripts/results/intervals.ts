// What bands and error bars share: a low and a high value of each series for each x.

import type { Context, FrameData, IntervalData, Scalar } from "../messages";
import { nameText, phrase, plainLabel } from "./context";
import { type Layer, rangeSentence } from "./layer";

/** A column that holds one part of a series, such as its low end. `part` is plain text. */
export function partColumn(name: string, part: string, values: Scalar[], context: Context) {
  return { name, label: plainLabel(`${nameText(name, context)} (${part})`), values };
}

export function intervalData(
  chart: FrameData & { x: Scalar[]; series: IntervalData[] },
  context: Context,
): Pick<Layer, "y" | "sentences" | "columns"> {
  const both = ({ low, high }: IntervalData) => low.concat(high);
  return {
    y: { values: ([] as IntervalData["low"]).concat(...chart.series.map(both)), ends: "round" },
    sentences: chart.series.map((series) => rangeSentence(series.name, both(series), context)),
    columns: () => [
      { name: chart.xAxis.label ?? "x", values: chart.x },
      ...chart.series.flatMap(({ name, low, high }) => [
        partColumn(name, phrase("plot_low", context), low, context),
        partColumn(name, phrase("plot_high", context), high, context),
      ]),
    ],
  };
}
