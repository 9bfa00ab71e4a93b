// Small multiples: charts side by side, with the same axes, colours and legend.

import type { Context, PanelsData } from "../../messages";
import { axesOf } from "../axes";
import { chartRows, figureAround, plot } from "../chart";
import { nameLabel, nameText, shown, within } from "../context";
import { describe } from "../describe";
import type { Kind, Named } from "../kind";
import type { Chart } from "../layer";
import { html } from "../markup";
import { partsOf } from "../parts";
import * as file from "../standalone";
import { layersOf } from "./layers";

export const panels: Kind<PanelsData> = {
  draw(item, context) {
    const { charts, whole } = chartsOf(item, context);
    const axes = axesOf(whole, context);
    const drawn = charts.map((chart, i) => {
      const parts = partsOf(chart, context, whole);
      return html`<div class="chart-panel" data-part="${chart.name}">
        <div class="chart-panel-title">${shown(nameLabel(chart.name, context))}</div>
        ${plot(chart, axes, parts, within(context, `panel${i}`))}
      </div>`;
    });
    const grid = html`<div class="chart-panels" style="--columns:${columnsFor(charts.length)}">
      ${drawn}
    </div>`;
    return figureAround(grid, whole, axes, context);
  },

  csv: (item, context) => [
    [[nameText(item.name, context)]],
    ...chartsOf(item, context).charts.flatMap((chart) => chartRows(chart, context)),
  ],

  picture: {
    tables: (item, context) =>
      chartsOf(item, context).charts.flatMap((chart) =>
        chart.layers.map((layer) => ({ ...layer, heading: nameLabel(chart.name, context) })),
      ),

    file(item, context) {
      const { charts, whole } = chartsOf(item, context);
      const axes = axesOf(whole, context);
      const plots = charts.map((chart, i) => {
        const parts = partsOf(chart, context, whole);
        const drawn = file.plot(axes, parts, [260, 180], { ...context, id: `panel${i}` });
        const title = nameText(chart.name, context);
        const heading = file.paragraph(title, drawn.width, drawn.left, "start");
        return { ...file.stack([heading, drawn]), width: drawn.width };
      });
      const grid = file.tiled(plots, columnsFor(charts.length), 16);
      const about = charts.map((chart) => describe(chart, context)).join(" ");
      return { about, ...file.around(grid, whole, context) };
    },
  },
};

const columnsFor = (count: number) => (count === 4 ? 2 : Math.min(count, count > 9 ? 4 : 3));

/** Each panel's chart, and `whole`, which combines them all so that shared axes can be computed. */
function chartsOf(item: Named<PanelsData>, context: Context): { charts: Chart[]; whole: Chart } {
  const all = item.panels.flatMap((panel) => panel.layers);
  const charts = item.panels.map((panel) => ({ ...panel, layers: layersOf(panel, all, context) }));
  const whole = {
    ...item,
    layers: charts.flatMap((chart) => chart.layers),
    xAxis: { ...item.xAxis, rules: charts.flatMap((chart) => chart.xAxis.rules) },
    yAxis: { ...item.yAxis, rules: charts.flatMap((chart) => chart.yAxis.rules) },
    points: charts.flatMap((chart) => chart.points),
  };
  return { charts, whole };
}
