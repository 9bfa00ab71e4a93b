import { scaleLinear } from "d3-scale";
import type { HeatmapData } from "../../messages";
import type { Axes } from "../axes";
import { chartKind } from "../chart";
import { own, phrase } from "../context";
import { gridData, isNumbers, type Side, sharedExtent } from "../grid";
import type { Layer } from "../layer";
import type { Look } from "../looks";
import { html, type Markup } from "../markup";
import { clamp, extent, percent } from "../numbers";
import { rampsOver, scaleKey, shaded, shortNumber } from "../shades";
import { clipped, type Span } from "../shapes";

/** A grid with at least this many cells per side is smoothed. A coarser one shows its cells. */
const FINE = 40;
/** A grid with at most this many categories per side has its values written in its cells. */
const MOST_WRITTEN = 8;
/** The number of pixels per axis at which cells of unequal size are sampled. */
const PIXELS = 600;

export const heatmap = chartKind<HeatmapData>((chart, context, { peers, isLayered }) => {
  const { grid, center, sides } = chart;
  const { name, x, y } = grid;
  const isWritten = [x, y].every((side) => !isNumbers(side) && side.length <= MOST_WRITTEN);
  const strength = isLayered ? 0.36 : isWritten ? 0.55 : 0.95;
  const given = peers.flatMap((peer) => (peer.grid.name === name && peer.range) || []);
  const range = extent(given) ?? rounded(sharedExtent(chart, peers), center);
  const side = (i: number) => own(context.colors, sides[i]?.name ?? "");
  const ramps = ({ tone }: Look) =>
    rampsOver(range, center, [side(0) ?? "blue", center === null ? tone : (side(1) ?? "orange")]);
  return {
    ...gridData(chart, context),
    type: phrase("plot_heatmap", context),
    x: reach(x, chart.xAxis.log),
    y: reach(y, chart.yAxis.log),
    series: [
      {
        name,
        tone: center === null ? undefined : "ink",
        key: (look, id) => scaleKey(ramps(look), strength, id),
        marks: (look, axes, id) =>
          clipped(html`<g opacity="${strength}">${picture(chart, ramps(look), axes, id)}</g>
            ${isWritten && written(chart, axes)}`),
      },
    ],
  };
});

/** Rounds the ends outwards, so the scale stays still while a control moves the data a little. */
function rounded([low, high]: Span, center: number | null): Span {
  const zero = center ?? 0;
  const ends = scaleLinear([low - zero, high - zero], [0, 1])
    .nice(20)
    .domain();
  return ends.map((end) => end + zero) as Span;
}

const reach = (side: Side, log: boolean): Layer["x"] =>
  isNumbers(side)
    ? { values: edgesOf(side, log), ends: "filled", whole: side.every(Number.isInteger) }
    : { categories: side };

/** The cells' edges, which lie halfway between their centres. */
export function edgesOf(centres: number[], log: boolean): number[] {
  if (log) return edgesOf(centres.map(Math.log), false).map(Math.exp);
  const [first = 0, last = 0] = [centres[0], centres.at(-1)];
  const before = 2 * first - (centres[1] ?? first + 1);
  const after = 2 * last - (centres.at(-2) ?? last - 1);
  return [...centres, after].map((centre, i) => (centre + (centres[i - 1] ?? before)) / 2);
}

/** Where an image lies along one axis, and the cell that each of its pixels shows. */
export function pixelsAlong(edges: number[]): { from: number; size: number; cells: number[] } {
  const order = edges.slice(1).map((_, i) => i);
  const rising = (edges.at(-1) ?? 0) > (edges[0] ?? 0);
  const sorted = rising ? edges : [...edges].reverse();
  if (!rising) order.reverse();
  const [low = 0, high = 1] = [sorted[0], sorted.at(-1)];
  const step = (high - low) / order.length;
  const isEven = sorted.every((edge, i) => Math.abs(edge - low - i * step) < 1e-4);
  if (isEven && high - low < 10) return { from: low, size: high - low, cells: order };
  const [from, to] = [clamp(low, 0, 1), clamp(high, 0, 1)];
  let cell = 0;
  const cells = Array.from({ length: PIXELS }, (_, i) => {
    while ((sorted[cell + 1] ?? Infinity) < from + ((i + 0.5) / PIXELS) * (to - from)) cell++;
    return order[cell] ?? 0;
  });
  return { from, size: to - from, cells };
}

function placesOfEdges(side: Side, axis: Axes["x" | "y"]): number[] {
  if (isNumbers(side)) return edgesOf(side, axis.log).map(axis.at);
  return [axis.cell(0)[0], ...side.map((_, i) => axis.cell(i)[1])];
}

function picture(
  { grid }: HeatmapData,
  ramps: ReturnType<typeof rampsOver>,
  axes: Axes,
  id: string,
): Markup {
  const across = pixelsAlong(placesOfEdges(grid.x, axes.x));
  const down = pixelsAlong(placesOfEdges(grid.y, axes.y).map((edge) => 1 - edge));
  const values = new Float64Array(across.cells.length * down.cells.length);
  let pixel = 0;
  for (const row of down.cells) {
    for (const column of across.cells)
      values[pixel++] = grid.values[row * grid.x.length + column] ?? NaN;
  }
  const isFine = [grid.x, grid.y].every((side) => isNumbers(side) && side.length >= FINE);
  const placed = html`x="${percent(across.from)}" y="${percent(down.from)}"
    width="${percent(across.size)}" height="${percent(down.size)}"
    style="image-rendering:${isFine ? "auto" : "pixelated"}"`;
  const raster = { width: across.cells.length, height: down.cells.length, values };
  return shaded(raster, ramps, placed, id);
}

/** Few digits, since a cell is narrow, but never so few that 104.2 reads as 100 or 0.996 as 1. */
function digitsOf(value: number): number {
  const whole = Math.floor(Math.log10(Math.abs(value))) + 1;
  if (Number.isInteger(value)) return 14;
  if (whole > 0) return Math.max(3, whole);
  return [2, 3].find((digits) => Math.abs(Number(value.toPrecision(digits))) < 1) ?? 4;
}

function written({ grid }: HeatmapData, { x, y }: Axes): Markup {
  const middle = ([from, to]: Span) => (from + to) / 2;
  const texts = grid.values.map((value, i) => {
    if (value === null) return null;
    const [column, row] = [i % grid.x.length, Math.floor(i / grid.x.length)];
    return html`<text x="${percent(middle(x.cell(column)))}" y="${percent(1 - middle(y.cell(row)))}"
      dy=".35em">${shortNumber(value, digitsOf(value))}</text>`;
  });
  return html`<g class="chart-text chart-cells" text-anchor="middle">${texts}</g>`;
}
