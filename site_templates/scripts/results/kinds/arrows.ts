import type { ArrowsData } from "../../messages";
import { chartKind } from "../chart";
import { nameText, phrase } from "../context";
import { partColumn } from "../intervals";
import { rangeSentence } from "../layer";
import { type Look, variantOf } from "../looks";
import { html, type Markup } from "../markup";
import { formatPoint, percent } from "../numbers";
import { clipped } from "../shapes";

/** More arrows than this form a vector field, which is drawn thinner and described as a whole. */
const FEW = 6;

export const arrows = chartKind<ArrowsData>((chart, context) => {
  const { x, y, series } = chart;
  const isField = x.length > FEW;
  const weight = isField ? 1 : 1.8;
  const [xName, yName] = [chart.xAxis.label ?? "x", chart.yAxis.label ?? "y"];
  const change = (name: string) => `Δ${nameText(name, context)}`;
  const whole = series.map(({ dx, dy }) =>
    x.flatMap((_, i) => {
      const [a, b, c, d] = [x[i], y[i], dx[i], dy[i]].map((value) => value ?? NaN) as Ends;
      return Number.isNaN(a + b + c + d) ? [] : [[a, b, a + c, b + d] as Ends];
    }),
  );
  return {
    type: phrase("plot_arrows", context),
    x: { values: whole.flat().flatMap(([x1, , x2]) => [x1, x2]), ends: "padded" },
    y: { values: whole.flat().flatMap(([, y1, , y2]) => [y1, y2]), ends: "padded" },
    sentences: series.map(({ name }, i) => {
      const own = whole[i] ?? [];
      const lengths = own.map(([a, b, c, d]) => Math.hypot(c - a, d - b));
      if (isField)
        return `${rangeSentence(name, lengths, context)} (${phrase("plot_length", context)})`;
      const listed = own.map(([a, b, c, d]) => `${formatPoint(a, b)} → ${formatPoint(c, d)}`);
      return `${nameText(name, context)}: ${listed.join("; ")}`;
    }),
    columns: () => [
      { name: xName, values: x },
      { name: yName, values: y },
      ...series.flatMap(({ name, dx, dy }) => [
        partColumn(name, change(xName), dx, context),
        partColumn(name, change(yName), dy, context),
      ]),
    ],
    series: series.map(({ name }, i) => ({
      name,
      inOrder: "arrows",
      key: (look, id) => ({
        width: 30,
        sample: headed(look, weight, id, html`<line x1="1" x2="27" y1="8" y2="8"/>`),
      }),
      marks(look, axes, id) {
        const lines = (whole[i] ?? []).map(([a, b, c, d]) => {
          const ends = [axes.x.at(a), 1 - axes.y.at(b), axes.x.at(c), 1 - axes.y.at(d)];
          const [x1, y1, x2, y2] = ends.map(percent);
          // An arrow of zero length has no direction, and is not drawn.
          if ((x1 === x2 && y1 === y2) || !ends.every(Number.isFinite)) return null;
          return html`<line x1="${x1}" y1="${y1}" x2="${x2}" y2="${y2}"/>`;
        });
        return clipped(headed(look, weight, id, html`${lines}`));
      },
    })),
  };
});

type Ends = [x1: number, y1: number, x2: number, y2: number];

/** Adds arrowheads to lines, as SVG markers, which keep their shape in a box of any size. */
const headed = (look: Look, weight: number, id: string, lines: Markup) =>
  html`<marker id="${id}-head" orient="auto" overflow="visible">
    <path d="M1.2 0-4-2.2-3 0-4 2.2z" fill="currentColor"/>
  </marker><g stroke="currentColor" stroke-width="${weight}" stroke-linecap="round"
    stroke-dasharray="${variantOf(look).dash}" marker-end="url(#${id}-head)">${lines}</g>`;
