import { contours as tracer } from "d3-contour";
import { scaleLinear } from "d3-scale";
import type { ContoursData, GridData } from "../../messages";
import { runsOf } from "../axes";
import { chartKind } from "../chart";
import { phrase } from "../context";
import { gridData, sharedExtent } from "../grid";
import { stroke } from "../legend";
import { html, type Markup } from "../markup";
import { percent } from "../numbers";
import { shortNumber } from "../shades";
import { curve, type Place } from "../shapes";

export const contours = chartKind<ContoursData>((chart, context, { peers }) => {
  const { grid } = chart;
  const [low, high] = sharedExtent(chart, peers);
  const levels = Array.isArray(chart.levels)
    ? chart.levels
    : scaleLinear([low, high], [0, 1])
        .ticks(chart.levels)
        .filter((level) => level > low && level < high);
  // A single level is a boundary and is drawn boldly. Several levels are background, drawn lightly.
  const isBoundary = levels.length === 1;
  const width = isBoundary ? 1.6 : 0.8;
  const data = gridData(chart, context);
  // Levels that are close together for their size, such as 1,002 and 1,004, need more digits.
  const extra = (level: number) => Math.ceil(Math.log10(Math.abs(level) / (high - low || 1)));
  const labels = levels.map((level) => shortNumber(level, 3 + Math.max(0, extra(level))));
  const listed = labels.join(", ");
  return {
    ...data,
    sentences: [...data.sentences, listed && phrase("plot_levels", context, { levels: listed })],
    type: phrase("plot_contours", context),
    x: { values: grid.x.map(Number), ends: "filled" },
    y: { values: grid.y.map(Number), ends: "filled" },
    series: [
      {
        name: grid.name,
        tone: isBoundary ? "ink" : "grey",
        inOrder: "contours",
        key: (look) => ({ width: 30, sample: stroke(look, width) }),
        marks(look, axes) {
          const lines = traced(grid, levels, axes.x.log, axes.y.log).map(({ x, y }) =>
            runsOf(x, y, axes),
          );
          const marked = chart.points.map(({ x, y }): Place => [axes.x.at(x), axes.y.at(y)]);
          return html`<g opacity="${isBoundary ? 1 : 0.65}">${curve(look, lines.flat(), width)}</g>
            ${!isBoundary && numbered(labels, lines, marked)}`;
        },
      },
    ],
  };
});

type Line = { x: (number | null)[]; y: (number | null)[] };

/** Traces each level's contour lines in data units, with a null between one line and the next. */
export function traced(
  { x, y, values }: GridData,
  levels: number[],
  logX = false,
  logY = false,
): Line[] {
  const trace = tracer().size([x.length, y.length]);
  const numbers = values.map((value) => value ?? NaN);
  const between = (side: GridData["x"], at: number, isLog: boolean) => {
    const [from, to] = [Number(side[Math.floor(at)]), Number(side[Math.ceil(at)])];
    return isLog ? from * (to / from) ** (at % 1) : from + (to - from) * (at % 1);
  };
  return levels.map((level) => {
    const line: Line = { x: [], y: [] };
    for (const ring of trace.contour(numbers, level).coordinates.flat()) {
      for (const [across = NaN, up = NaN] of [...ring, []]) {
        // d3 puts each value in the middle of a unit cell, and closes its rings along the grid's
        // edge and around missing values. Those segments are not real contours, and are dropped.
        const [i, j] = [across - 0.5, up - 0.5];
        const ends = [Math.floor, Math.ceil].map((to) => numbers[to(j) * x.length + to(i)] ?? NaN);
        const isReal =
          i >= 0 && i <= x.length - 1 && Math.min(...ends) <= level && level <= Math.max(...ends);
        line.x.push(isReal ? between(x, i, logX) : null);
        line.y.push(isReal ? between(y, j, logY) : null);
      }
    }
    return line;
  });
}

/** Labels each level on its line, near one ray as on a map, and away from the `marked` points. */
function numbered(labels: string[], lines: Place[][][], marked: Place[]): Markup {
  const taken = [...marked];
  const isFree = ([x, y]: Place) =>
    Math.abs(x - 0.5) < 0.44 &&
    Math.abs(y - 0.5) < 0.44 &&
    taken.every((other) => Math.abs(x - other[0]) > 0.09 || Math.abs(y - other[1]) > 0.06);
  // The ray starts inside the shortest line, which most often rings a peak or a pit.
  const [inner = []] = lines
    .map((runs) => runs.flat())
    .filter((places) => places.length)
    .sort((a, b) => a.length - b.length);
  const mean = (axis: 0 | 1) => inner.reduce((sum, place) => sum + place[axis], 0) / inner.length;
  const isRing = inner[0]?.join() === inner.at(-1)?.join();
  const [fromX, fromY] = isRing ? [mean(0), mean(1)] : [0.5, 0.5];
  const offRay = ([x, y]: Place) => Math.abs(Math.atan2(y - fromY, x - fromX) + 1.2);
  const texts = labels.map((label, i) => {
    const places = (lines[i] ?? [])
      .filter((run) => run.length > 12)
      .flat()
      .filter(isFree);
    if (!places.length) return null;
    const place = places.reduce((best, next) => (offRay(next) < offRay(best) ? next : best));
    taken.push(place);
    return html`<text x="${percent(place[0])}" y="${percent(1 - place[1])}"
      dy=".35em">${label}</text>`;
  });
  return html`<g class="chart-levels" text-anchor="middle" font-size="10" fill="currentColor"
    stroke="#fff" stroke-width="3" stroke-opacity=".75" stroke-linejoin="round"
    paint-order="stroke">${texts}</g>`;
}
