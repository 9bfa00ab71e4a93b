import type { BandData } from "../../messages";
import { runsOf } from "../axes";
import { chartKind } from "../chart";
import { phrase } from "../context";
import { intervalData } from "../intervals";
import { type Look, variantOf } from "../looks";
import { html } from "../markup";
import { isWhole } from "../numbers";
import * as shapes from "../shapes";

const FILL = 0.17;

export const band = chartKind<BandData>((chart, context) => ({
  ...intervalData(chart, context),
  type: phrase("plot_band", context),
  x: { values: chart.x, ends: "exact", whole: chart.x.every(isWhole) },
  series: chart.series.map(({ name, low, high }) => ({
    name,
    inOrder: "lines",
    key: (look) => ({
      width: 30,
      sample: html`<rect y="2" width="30" height="12" fill="currentColor" opacity="${FILL}"/>
        <path d="M0 2h30M0 14h30" stroke="currentColor" stroke-width=".8"
          stroke-dasharray="${variantOf(look).dash}" opacity="${edgeStrength(look)}"/>`,
    }),
    marks(look, axes) {
      const x = chart.x.map((at, i) => (low[i] === null || high[i] === null ? null : at));
      // A log axis has no zero, so a band that reaches it goes down to the foot of the axis.
      const edge = (values: typeof low) =>
        runsOf(x, axes.y.log ? values.map((y) => Math.max(y ?? 0, 1e-300)) : values, axes);
      const [lower, upper] = [edge(low), edge(high)];
      const rings = upper.map((run, i) => run.concat([...(lower[i] ?? [])].reverse()));
      return html`${shapes.area(rings, FILL)}
        <g opacity="${edgeStrength(look)}">${shapes.curve(look, [...lower, ...upper], 0.8)}</g>`;
    },
  })),
}));

/** The opacity of a band's edges. Later bands show dashes, so colour is not the only cue. */
const edgeStrength = ({ variant }: Look) => (variant ? 0.8 : 0.25);
