// A chart in words, for readers who do not use the picture.

import { type Context, type Label, nameLabel, nameText, phrase } from "./context";
import type { Chart } from "./layer";
import { formatNumber, formatPoint } from "./numbers";

export function axisLabels(chart: Chart, context: Context): { x?: Label; y?: Label } {
  const label = (name: string | null) => (name ? nameLabel(name, context) : undefined);
  const implied = chart.layers.find((layer) => layer.yLabel)?.yLabel;
  return { x: label(chart.xAxis.label), y: label(chart.yAxis.label) ?? implied };
}

export function describe(chart: Chart, context: Context): string {
  const { x, y } = axisLabels(chart, context);
  const rules = [...chart.yAxis.rules, ...chart.xAxis.rules];
  return inSentences([
    nameText(chart.name, context),
    [...new Set(chart.layers.map((layer) => layer.type))].join(", "),
    x && y ? phrase("chart_axes", context, { x: x.text, y: y.text }) : (x ?? y)?.text,
    ...chart.layers.flatMap((layer) => layer.sentences),
    ...rules.map(({ name, value }) => `${nameText(name, context)}: ${formatNumber(value)}`),
    ...chart.points.map((p) => `${nameText(p.name, context)}: ${formatPoint(p.x, p.y)}`),
  ]);
}

export const inSentences = (sentences: (string | undefined)[]): string =>
  sentences
    .filter(Boolean)
    .map((sentence) => `${sentence}.`.replace(/([.?!])\.$/, "$1"))
    .join(" ");
