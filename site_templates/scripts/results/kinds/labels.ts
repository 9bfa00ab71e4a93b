import type { LabelsData } from "../../messages";
import { chartKind } from "../chart";
import { nameText, phrase, plainLabel } from "../context";
import { html } from "../markup";
import { formatPoint } from "../numbers";

export const labels = chartKind<LabelsData>(({ labels, side, xAxis, yAxis }, context) => {
  const texts = labels.map(({ name }) => nameText(name, context));
  const [xs, ys] = [labels.map(({ x }) => x), labels.map(({ y }) => y)];
  const type = phrase("plot_labels", context);
  return {
    type,
    x: { values: xs, ends: "roomy" },
    y: { values: ys, ends: "roomy" },
    sentences: labels.map(({ x, y }, i) => `${texts[i]}: ${formatPoint(x, y)}`),
    columns: () => [
      { name: "", label: plainLabel(type), values: texts },
      { name: xAxis.label ?? "x", values: xs },
      { name: yAxis.label ?? "y", values: ys },
    ],
    series: labels.map(({ name, x, y }) => ({
      name,
      tone: "ink",
      marks: () => html``,
      note: (axes) => ({ place: [axes.x.at(x), axes.y.at(y)], side }),
    })),
  };
});
