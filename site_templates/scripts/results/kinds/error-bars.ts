import type { ErrorBarsData } from "../../messages";
import { chartKind } from "../chart";
import { phrase } from "../context";
import { intervalData } from "../intervals";
import { type Look, variantOf } from "../looks";
import { html } from "../markup";
import { clamp, isWhole, percent } from "../numbers";
import { inView } from "../shapes";
import { lane } from "./bars";

export const errorBars = chartKind<ErrorBarsData>((chart, context, { isLayered, bars }) => {
  const { x, series } = chart;
  const numbers = x.filter((at) => typeof at !== "string");
  const names = bars?.series.map(({ name }) => name) ?? [];
  /** Each series stands on the bars of its name, or else on those at its place in the order. */
  const laneOf = (name: string, index: number) => {
    const categories = (bars ?? chart).x.length;
    if (!names.includes(name)) return lane(index, series.length, categories);
    const isStacked = bars?.kind === "stacked";
    return isStacked ? lane(0, 1, categories) : lane(names.indexOf(name), names.length, categories);
  };
  return {
    ...intervalData(chart, context),
    type: phrase("plot_error_bars", context),
    x: numbers.length
      ? { values: numbers, ends: "padded", whole: numbers.every(isWhole) }
      : { categories: x.map(String) },
    series: series.map(({ name, low, high }, index) => ({
      name,
      inOrder: "lines",
      key: (look) => ({
        width: 14,
        sample: html`<line x1="50%" x2="50%" y1="1" y2="15" ${stem(look, isLayered)}/>
          <svg x="50%" overflow="visible">
            <path d="M-3.5 1h7M-3.5 15h7" stroke="currentColor" stroke-width="1.3"/>
          </svg>`,
      }),
      marks(look, axes, id) {
        const [from, to] = laneOf(name, index);
        const [left, right] = axes.x.cell(0);
        // Another layer's dots and lines are in the middle of each category.
        const isCentred = axes.x.ends || (isLayered && !bars);
        const shift = isCentred ? 0 : ((right - left) * (from + to - 1)) / 2;
        const lines = x.map((at, i) => {
          const [bottom = null, top = null] = [low[i], high[i]];
          if (at === null || bottom === null || top === null) return null;
          const [before, after] = axes.x.cell(i);
          const place = shift + (typeof at === "string" ? (before + after) / 2 : axes.x.at(at));
          const ends = [axes.y.at(bottom), axes.y.at(top)];
          if (!inView(place) || ends.every((y) => y < 0) || ends.every((y) => y > 1)) return null;
          const [y1, y2] = ends.map((y) => percent(1 - clamp(y, 0, 1)));
          // An end that the range cuts off has no cap, so that it is not read as the true end.
          const [start, end] = ends.map((y) => (inView(y) ? `url(#${id}-cap)` : "none"));
          return html`<line x1="${percent(place)}" x2="${percent(place)}" y1="${y1}" y2="${y2}"
            marker-start="${start}" marker-end="${end}"/>`;
        });
        return html`
          <marker id="${id}-cap" markerUnits="userSpaceOnUse" overflow="visible">
            <path d="M-3.5 0h7" stroke="currentColor" stroke-width="1.3"/>
          </marker><g ${stem(look, isLayered)}>${lines}</g>`;
      },
    })),
  };
});

/** The stroke of an error bar. Dashes tell series apart, unless another layer's bars or dots do. */
const stem = (look: Look, isLayered: boolean) =>
  html`stroke="currentColor" stroke-width="1.3" stroke-linecap="round"
    stroke-dasharray="${isLayered ? "none" : variantOf(look).dash}"`;
