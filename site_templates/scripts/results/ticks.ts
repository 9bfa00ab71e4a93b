// Chooses the tick labels that fit along an axis. Lengths are in em.

import { scaleLinear } from "d3-scale";
import { type Label, plainLabel } from "./context";
import { commaFor, extent, fixed, withMinus } from "./numbers";
import { textWidth, wrap } from "./text";

/** `at` runs from 0 to 1 along the axis. */
export type Tick = { at: number; label: Label };

/** `slot` is the fraction of the axis that a name may fill. Rotated names have `upright` lines. */
export type TickRow = { ticks: Tick[]; slot?: number; upright?: number };

/** The maximum length of a rotated label. It must match charts.css. */
export const UPRIGHT_LENGTH = 8;

export const CATEGORY_OVERHANG = 0.5;

const GAP = 0.45;
const LINE_HEIGHT = 1.25;
const MOST_LINES = 3;
const STRIDES = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000];

/** Sets of round values between `low` and `high`, the densest first. */
export function roundValues(low: number, high: number, log: boolean): number[][] {
  const linear = scaleLinear([low, high], [0, 1]);
  const even = [10, 7, 5, 4, 3, 2, 1].map((count) => linear.ticks(count));
  if (!log || high / low < 8) return even;
  const first = Math.floor(Math.log10(low));
  const powers = Array.from({ length: Math.log10(high) - first + 2 }, (_, i) => first + i);
  return [
    powers.flatMap((power) => [1, 2, 5].map((digit) => Number(`${digit}e${power}`))),
    ...[1, 2, 3, 5, 10, 20, 50, 100, 200].map((stride) =>
      powers.filter((power) => power % stride === 0).map((power) => Number(`1e${power}`)),
    ),
  ].map((values) => values.filter((value) => value >= low && value <= high));
}

/** Labels in one notation: decimals, or powers of ten where those would be long. */
export function numberLabels(values: number[], log: boolean): Label[] {
  const parts = values.map((value) => {
    const [digits = "", power] = Number(value.toPrecision(14)).toExponential().split("e");
    const decimals = Math.max(0, (digits.split(".")[1]?.length ?? 0) - Number(power));
    return { value, digits: withMinus(digits), power: withMinus(`${Number(power)}`), decimals };
  });
  const sizes = values.filter(Boolean).map(Math.abs);
  const smallest = log ? Math.min(...sizes) : Math.max(...sizes);
  const short = Math.max(...sizes) < 1e6 && smallest >= 1e-3;
  const shared = Math.max(...parts.map((part) => part.decimals));
  return parts.map(({ value, digits, power, decimals }) => {
    if (value === 0) return plainLabel("0");
    if (short) return plainLabel(fixed(value, log ? decimals : shared, commaFor(values)));
    const factor = log && digits === "1" ? "" : `${digits}×`;
    return { html: `${factor}10<sup>${power}</sup>`, text: `${digits}e${power}` };
  });
}

/** The width of a number's label, allowing for a typeset power of ten being wider than its text. */
export const numberWidth = (label: Label): number =>
  textWidth(label.text) + (label.html.includes("×") ? 1.5 : 0);

/** The densest set in which neighbours keep their `distance`, a fraction of the axis. */
export function densest(sets: Tick[][], distance: (a: Tick, b: Tick) => number): Tick[] {
  const fits = (ticks: Tick[]) =>
    ticks.every((tick, i) => {
      const next = ticks[i + 1];
      return !next || next.at - tick.at >= distance(tick, next) - 1e-9;
    });
  const usable = sets.filter((ticks) => ticks.length);
  return usable.find(fits) ?? usable.at(-1)?.slice(0, 1) ?? [];
}

export function numberRow(sets: Tick[][], length: number, overhang: number): TickRow {
  const air = Math.min(length / 16, 2.5);
  const distance = (a: Tick, b: Tick) => (numberWidth(a.label) + numberWidth(b.label)) / 2 + air;
  const whole = sets.map((ticks) => inside(ticks, length, overhang));
  return { ticks: densest(whole, (a, b) => distance(a, b) / length) };
}

/** Ticks for numeric categories. Readers can infer missing ones, so crowded labels are thinned. */
export function numeralRow(ticks: Tick[], length: number): TickRow {
  const distance = (a: Tick, b: Tick) => (numberWidth(a.label) + numberWidth(b.label)) / 2 + GAP;
  const whole = inside(ticks, length, CATEGORY_OVERHANG);
  const sets = STRIDES.map((stride) => every(stride, whole));
  return { ticks: densest(sets, (a, b) => distance(a, b) / length) };
}

/** Ticks for names, which cannot be inferred: they wrap, then rotate, and only then thin out. */
export function nameRow(ticks: Tick[], band: number, length: number): TickRow {
  const width = band * length - GAP;
  const fits = ({ label }: Tick) => {
    const lines = wrap(label.text, width);
    return lines.length <= MOST_LINES && lines.every((line) => textWidth(line) <= width);
  };
  if (width >= UPRIGHT_LENGTH || ticks.every(fits)) return { ticks, slot: band };
  const room = Math.floor(width / LINE_HEIGHT);
  const needed = ticks.map(({ label }) => wrap(label.text, UPRIGHT_LENGTH).length);
  const lines = Math.min(room > 0 ? room : 2, MOST_LINES, extent(needed)?.[1] ?? 1);
  const stride = Math.ceil((lines * LINE_HEIGHT + (lines > 1 ? GAP : 0)) / (band * length));
  const clear = (tick: Tick) => reach(tick, length) + CATEGORY_OVERHANG >= lines * 0.6;
  return { ticks: every(stride, ticks.filter(clear)), upright: lines };
}

/** The distance to the nearer end of the axis. */
const reach = ({ at }: Tick, length: number) => Math.min(at, 1 - at) * length;

const inside = (ticks: Tick[], length: number, overhang: number) =>
  ticks.filter((tick) => numberWidth(tick.label) / 2 <= reach(tick, length) + overhang + 1e-9);

const every = (stride: number, ticks: Tick[]) => ticks.filter((_, i) => i % stride === 0);
