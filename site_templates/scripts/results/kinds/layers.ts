// Several charts on one pair of axes, the first at the back.

import type { Context, KindData, LayersData } from "../../messages";
import { chartKind } from "../chart";
import { kindOf } from "../known";
import type { Layer } from "../layer";

export const layers = chartKind<LayersData>((chart, context) =>
  layersOf(chart, chart.layers, context),
);

/** A chart's layers. `all` holds the layers of every panel that shares the chart's axes. */
export function layersOf(chart: LayersData, all: KindData[], context: Context): Layer[] {
  const { xAxis, yAxis, points } = chart;
  const bars = chart.layers.find((x) => x.kind === "bars" || x.kind === "stacked");
  return chart.layers.flatMap((layer) => {
    const peers = all.filter((other) => kindOf(other) === kindOf(layer));
    const company = { peers, bars, isLayered: chart.layers.length > 1 };
    return (
      kindOf(layer).layers?.({ ...layer, xAxis, yAxis, points } as KindData, context, company) ?? []
    );
  });
}
