// What heatmaps and contours share: values on a grid, row by row.

import type { Context, FrameData, GridData } from "../messages";
import { nameText, phrase, plainLabel, valueLabel } from "./context";
import { type DataColumn, type Layer, rangeSentence } from "./layer";
import { extent, formatFor, formatNumber } from "./numbers";
import type { Span } from "./shapes";

type Grid = FrameData & { grid: GridData };
export type Side = GridData["x"];

/** A large grid's table shows this many rows and columns, spread evenly over the grid. */
const MOST_SHOWN = 9;

export const isNumbers = (side: Side): side is number[] => typeof side[0] === "number";

const ranges = new WeakMap<GridData, Span | undefined>();

function rangeOf(grid: GridData): Span | undefined {
  if (!ranges.has(grid)) ranges.set(grid, extent(grid.values));
  return ranges.get(grid);
}

/** The range of values over all the panels' grids of the same name, which share one scale. */
export function sharedExtent({ grid }: Grid, peers: Grid[]): Span {
  const alike = peers.filter((peer) => peer.grid.name === grid.name);
  return extent(alike.flatMap((peer) => rangeOf(peer.grid) ?? [])) ?? [0, 1];
}

export function gridData(
  { grid, xAxis, yAxis }: Grid,
  context: Context,
): Pick<Layer, "sentences" | "columns" | "shownColumns" | "remark"> {
  const { name, x, y, values } = grid;
  const [xName, yName] = [xAxis.label ?? "x", yAxis.label ?? "y"];
  const text = (name: string) => nameText(name, context);
  const spoken = (at: string | number = "") =>
    typeof at === "number" ? formatNumber(at) : valueLabel(at, context).text;
  const where = (value: number) => {
    const index = values.indexOf(value);
    return `(${spoken(x[index % x.length])}, ${spoken(y[Math.floor(index / x.length)])})`;
  };
  const [low, high] = rangeOf(grid)?.map(where) ?? [];
  const [across, down] = [spread(x.length), spread(y.length)];
  const isSample = across.length * down.length < values.length;
  const sizes = { shown: `${down.length} × ${across.length}`, total: `${y.length} × ${x.length}` };
  return {
    sentences: [
      rangeSentence(name, rangeOf(grid) ?? [], context),
      low && high && low !== high ? phrase("plot_extremes", context, { low, high }) : "",
    ],
    columns: () => [
      { name: xName, values: values.map((_, i) => x[i % x.length] ?? null) },
      { name: yName, values: values.map((_, i) => y[Math.floor(i / x.length)] ?? null) },
      { name, values },
    ],
    remark: text(name) + (isSample ? `: ${phrase("plot_sample", context, sizes)}` : ""),
    shownColumns() {
      const rows = isNumbers(y) ? [...down].reverse() : down;
      const format = isNumbers(x) ? formatFor(across.map((i) => x[i] ?? 0)) : undefined;
      const column = (i: number): DataColumn => ({
        name,
        label: format ? plainLabel(format(Number(x[i]))) : valueLabel(String(x[i]), context),
        values: rows.map((j) => values[j * x.length + i] ?? null),
      });
      const corner = plainLabel(`${text(yName)} ╲ ${text(xName)}`);
      const heads = { name: yName, label: corner, values: rows.map((j) => y[j] ?? null) };
      return [heads, ...across.map(column)];
    },
  };
}

function spread(length: number): number[] {
  const count = length <= MOST_SHOWN + 3 ? length : MOST_SHOWN;
  const step = (length - 1) / Math.max(1, count - 1);
  return Array.from({ length: count }, (_, i) => Math.round(i * step));
}
