// Small multiples: charts side by side, with the same axes, colours and legend.

import type { Context, PanelsData } from "../../messages";
import { axesOf } from "../axes";
import { chartRows, figureAround, plot } from "../chart";
import { nameLabel, shown, within } from "../context";
import { axisLabels, describe } from "../describe";
import type { Kind, Named } from "../kind";
import type { Chart } from "../layer";
import { legendOf } from "../legend";
import { partsOf } from "../looks";
import { html } from "../markup";
import * as file from "../standalone";
import { pictureTools } from "../tools";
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
    return figureAround(grid, whole, axes, partsOf(whole, context), context);
  },

  csv: (item, context) => [
    [[nameLabel(item.name, context).text]],
    ...chartsOf(item, context).charts.flatMap((chart) => chartRows(chart, context)),
  ],

  picture: {
    tools(item, context) {
      const data = chartsOf(item, context).charts.flatMap((chart) =>
        chart.layers.map((layer) => ({ ...layer, heading: nameLabel(chart.name, context) })),
      );
      return pictureTools(item.name, data, context);
    },

    file(item, context) {
      const { charts, whole } = chartsOf(item, context);
      const axes = axesOf(whole, context);
      const { x, y } = axisLabels(whole, context);
      const plots = charts.map((chart, i) => {
        const parts = partsOf(chart, context, whole);
        const drawn = file.plot(axes, parts, [260, 180], { ...context, id: `panel${i}` });
        const title = nameLabel(chart.name, context).text;
        const heading = file.paragraph(title, drawn.width, drawn.left, "start");
        return { ...file.stack([heading, drawn]), width: drawn.width };
      });
      const grid = file.tiled(plots, columnsFor(charts.length), 16);
      const about = charts.map((chart) => describe(chart, context)).join(" ");
      return file.svgFile(nameLabel(item.name, context).text, about, grid.width, [
        file.legend(legendOf(partsOf(whole, context), "chart"), grid.width, context),
        y && file.paragraph(y.text, grid.width, 0, "start"),
        grid,
        x && file.paragraph(x.text, grid.width, grid.width / 2, "middle"),
      ]);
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
