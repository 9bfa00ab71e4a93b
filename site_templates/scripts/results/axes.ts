// Where values fall on a chart's axes, as fractions from the left and from the bottom.

import { scaleLinear, scaleLog } from "d3-scale";
import { type Context, valueLabel } from "./context";
import type { Chart, Reach } from "./layer";
import { clamp, extent, numerals } from "./numbers";
import type { Place, Span } from "./shapes";
import { textWidth } from "./text";
import * as ticks from "./ticks";

/** Maps a value to a fraction of an axis. One with no place, like log(0), gives ±Infinity. */
type Position = (value: number) => number;

type Axis = {
  at: Position;
  log: boolean;
  /** The values at the axis's two ends. An axis of categories has none. */
  ends?: Span;
  /** Where a category starts and ends, as fractions of the axis. */
  cell: (index: number) => Span;
};
export type XAxis = Axis & {
  row: (length: number) => ticks.TickRow;
  /** How far labels may reach past the ends of the axis, in em. */
  overhang: number;
};
export type YAxis = Axis & { ticks: ticks.Tick[]; width: number };
export type Axes = {
  x: XAxis;
  y: YAxis;
  /** The width of the box over its height, if a unit must be as long on both axes. */
  ratio?: number;
  /** Whether a layer, such as a heatmap, fills the box. The box then has a frame and no grid. */
  isFilled: boolean;
};

/** A box with equal units stays within these ratios. Beyond them, an axis is made longer. */
const [NARROWEST, WIDEST] = [0.5, 3];
const MOST_ROW_LABELS = 12;
const HEADROOM = 1.05;
/** Beyond these, differences between values overflow or vanish. */
const [TINY, HUGE] = [1e-300, 8e307];

export function axesOf(chart: Chart, context: Context): Axes {
  let [across, up] = [demandOn("x", chart), demandOn("y", chart)];
  let ratio: number | undefined;
  if (chart.equal) {
    const [width, height] = [lengthOf(across), lengthOf(up)];
    ratio = across.categories ? width / height : clamp(width / height, NARROWEST, WIDEST);
    across = lengthened(across, (height * ratio) / width);
    up = lengthened(up, width / ratio / height);
  }
  return {
    x: across.categories ? categoryAxis(chart, across.categories, context) : numberAxis(across),
    y: up.categories ? rowAxis(up.categories, context) : valueAxis(up),
    ratio,
    isFilled: across.isFilled || up.categories !== undefined,
  };
}

/** Maps a series to places, split into runs wherever a value is missing or has no logarithm. */
export function runsOf(xs: Reach["values"], ys: Reach["values"], axes: Axes): Place[][] {
  const runs: Place[][] = [];
  let run: Place[] | undefined;
  ys.forEach((y, i) => {
    const x = xs[i] ?? null;
    if (x === null || y === null || (axes.x.log && x <= 0) || (axes.y.log && y <= 0)) {
      run = undefined;
      return;
    }
    if (!run) {
      run = [];
      runs.push(run);
    }
    run.push([axes.x.at(x), axes.y.at(y)]);
  });
  return runs;
}

/** How each kind of `ends` is computed. If layers disagree, the first kind listed wins. */
const ENDS = {
  bars: barEnds,
  roomy: (values, log) => padded(covering(values, log), log, 0.12),
  round: (values, log) => rounded(covering(values, log), log),
  padded: (values, log) => padded(covering(values, log), log),
  exact: covering,
  filled: covering,
} satisfies Record<Reach["ends"], (values: Reach["values"], log: boolean) => Span>;

/** Combines what the layers and the chart's options require of one axis. */
function demandOn(axis: "x" | "y", chart: Chart) {
  const { log, range } = chart[`${axis}Axis`];
  const asked = chart.layers.map((layer) => layer[axis]);
  const numbered = asked.filter((reach) => "values" in reach);
  const filling = numbered.filter((reach) => reach.ends === "filled");
  const reaches = filling.length ? filling : numbered;
  const marks: Reach["values"] = filling.length ? [] : marked(axis, chart);
  const values = () => marks.concat(...reaches.map((x) => x.values));
  const [, endsOf = covering] =
    Object.entries(ENDS).find(([name]) => reaches.some(({ ends }) => ends === name)) ?? [];
  return {
    log,
    ends: distinct(range ?? endsOf(values(), log), log),
    whole: reaches.every((reach) => reach.whole),
    categories: asked.find((reach) => "categories" in reach)?.categories,
    isFilled: filling.length > 0,
  };
}

type Demand = ReturnType<typeof demandOn>;

const lengthOf = ({ ends: [low, high], log, categories }: Demand) =>
  categories?.length ?? (log ? Math.log10(high / low) : high - low);

const lengthened = (demand: Demand, factor: number): Demand =>
  factor > 1 + 1e-9
    ? { ...demand, ends: padded(demand.ends, demand.log, (factor - 1) / 2) }
    : demand;

function valueAxis(demand: Demand): YAxis {
  const { sets, ...axis } = scaled(demand);
  const chosen = ticks.densest(sets, () => 1 / 7);
  const width = Math.max(0, ...chosen.map((tick) => ticks.numberWidth(tick.label)));
  return { ...axis, ticks: chosen, width };
}

/** Categories from the top down, as the rows of a matrix. */
function rowAxis(categories: string[], context: Context): YAxis {
  const at = (index: number) => 1 - (index + 0.5) / categories.length;
  const chosen = categories
    .map((category, i) => ({ at: at(i), label: valueLabel(category, context) }))
    .filter((_, i) => i % Math.ceil(categories.length / MOST_ROW_LABELS) === 0);
  const widest = Math.max(...chosen.map((tick) => textWidth(tick.label.text)));
  const width = Math.min(widest, ticks.UPRIGHT_LENGTH);
  const index = indexer(numerals(categories) ?? []);
  const cell = (i: number): Span => [at(i - 0.5), at(i + 0.5)];
  return { at: (value) => at(index(value)), log: false, cell, ticks: chosen, width };
}

function numberAxis(demand: Demand): XAxis {
  const { sets, ...axis } = scaled(demand);
  const roomy = ticks.numberRow(sets, 40, Infinity).ticks;
  const overhang = Math.max(2, ...roomy.map((tick) => ticks.numberWidth(tick.label))) / 2;
  return { ...axis, row: (length) => ticks.numberRow(sets, length, overhang), overhang };
}

/** Rules, points and the range use the categories' numeric values if any, or else their indices. */
function categoryAxis(chart: Chart, categories: string[], context: Context): XAxis {
  const numbers = numerals(categories);
  const index = indexer(numbers ?? []);
  const { range } = chart.xAxis;
  const given = range?.map(index).sort((a, b) => a - b);
  const all = [0, Math.max(0, categories.length - 1), ...marked("x", chart).map(index)];
  const [low, high] = extent(given ?? all) ?? [0, 0];
  const first = given ? Math.ceil(low) : low;
  const band = 1 / Math.max(1, (given ? Math.floor(high) : high) - first + 1);
  const centre = (i: number) => (i - first + 0.5) * band;
  const labelled = categories
    .map((category, i) => ({ at: centre(i), label: valueLabel(category, context) }))
    .filter((tick) => tick.at > 0 && tick.at < 1);
  const texts = labelled.map((tick) => tick.label.text);
  const countable = numerals(texts) && texts.every((text) => text.length <= 10);
  return {
    at: (value) => centre(index(value)),
    log: false,
    cell: (i) => [centre(i - 0.5), centre(i + 0.5)],
    row: (length) =>
      countable ? ticks.numeralRow(labelled, length) : ticks.nameRow(labelled, band, length),
    overhang: ticks.CATEGORY_OVERHANG,
  };
}

function indexer(numbers: number[]): Position {
  const steps = new Set(numbers.slice(1).map((value, i) => Math.sign(value - (numbers[i] ?? 0))));
  if (steps.size === 1 && !steps.has(0)) return scaleLinear(numbers, numbers.keys());
  if (numbers.length === 1) return (value) => value - (numbers[0] ?? 0);
  return (value) => (numbers.includes(value) ? numbers.indexOf(value) : value);
}

const marked = (axis: "x" | "y", chart: Chart) => [
  ...chart[`${axis}Axis`].rules.map((rule) => rule.value),
  ...chart.points.map((point) => point[axis]),
];

function scaled({ ends, log, whole }: Demand) {
  const [low, high] = ends;
  // d3's linear scale is several times slower, which matters at 100,000 points.
  const scale = log ? scaleLog([low, high], [0, 1]) : (x: number) => (x - low) / (high - low);
  const at: Position = (value) => {
    const fraction = log && value <= 0 ? NaN : scale(clamp(value, -HUGE, HUGE));
    return Number.isNaN(fraction) ? (value > high ? Infinity : -Infinity) : fraction;
  };
  const sets = ticks.roundValues(low, high, log).map((all) => {
    const values = whole && all.some(Number.isInteger) ? all.filter(Number.isInteger) : all;
    return ticks.numberLabels(values, log).map((label, i) => ({ at: at(values[i] ?? 0), label }));
  });
  return { at, log, ends, cell: (i: number): Span => [at(i - 0.5), at(i + 0.5)], sets };
}

function covering(values: (number | null)[], log: boolean): Span {
  const drawn = log ? values.filter((value) => value !== null && value > 0) : values;
  return distinct(extent(drawn) ?? (log ? [1, 10] : [0, 1]), log);
}

/** Widens ends that are too close for floating point to tell apart, as for a single value. */
function distinct(ends: Span, log: boolean): Span {
  const limit = (end: number) => clamp(end, log ? TINY : -HUGE, HUGE);
  const [low, high] = [limit(ends[0]), limit(ends[1])];
  if (high - low > Math.max(Math.abs(high) * 1e-11, log ? 0 : TINY)) return [low, high];
  if (log) return [limit(low / 10), limit(high * 10)];
  const margin = Math.abs(high) > 4 * TINY ? Math.abs(high) / 2 : 1;
  return [limit(low - margin), limit(high + margin)];
}

function barEnds(values: (number | null)[], log: boolean): Span {
  const [low, high] = extent(log ? values.filter((value) => value && value > 0) : values) ?? [0, 0];
  if (!low && !high) return log ? [1, 10] : [0, 1];
  // A log axis has no zero, so bars rise from a power of ten clearly below the shortest.
  if (log) return [10 ** Math.floor(Math.log10(low / 1.5)), high * HEADROOM];
  return [Math.min(0, low) * HEADROOM, Math.max(0, high) * HEADROOM];
}

/** Rounds the ends outwards, which keeps the axis still while a control moves the data a little. */
const rounded = (ends: Span, log: boolean): Span =>
  log ? padded(ends, log) : (scaleLinear(ends, [0, 1]).nice(8).domain() as Span);

function padded(ends: Span, log: boolean, part = 0.03): Span {
  const scale = (log ? scaleLog : scaleLinear)(ends, [0, 1]);
  return [scale.invert(-part), scale.invert(1 + part)];
}
