// The slider beside a number. It has steps; the number's own field takes any value in range.

import type { NumberControl } from "../../messages";

const POSITIONS = 100;

export class Slider {
  private stops: number[];

  constructor(
    private input: HTMLInputElement,
    control: NumberControl,
  ) {
    const inside = (control.log ? logStops(control) : linearStops(control))
      .map((stop) => (control.kind === "real" ? Number(stop.toPrecision(12)) : Math.round(stop)))
      .filter((stop) => stop > control.low && stop < control.high);
    const stops = new Set([control.low, ...inside, control.default, control.high]);
    this.stops = [...stops].sort((a, b) => a - b);
    input.max = String(this.stops.length - 1);
  }

  get value(): number {
    return this.stops[this.input.valueAsNumber] ?? Number.NaN;
  }

  set value(value: number) {
    const distances = this.stops.map((stop) => Math.abs(stop - value));
    this.input.valueAsNumber = distances.indexOf(Math.min(...distances));
    this.input.ariaValueText = String(value);
  }

  get count(): number {
    return this.stops.length;
  }

  /** The `stride`th stop above `value`, or the last stop if there are too few. */
  above(value: number, stride = 1): number {
    return this.stops.filter((stop) => stop > value)[stride - 1] ?? Math.max(...this.stops);
  }

  below(value: number): number {
    return this.stops.findLast((stop) => stop < value) ?? Math.min(...this.stops);
  }
}

function linearStops({ low, high, step, kind }: NumberControl): number[] {
  const rough = (high - low) / POSITIONS;
  const decade = 10 ** Math.floor(Math.log10(rough));
  const round = decade * ([1, 2, 5].find((x) => x * decade >= rough * 0.999) ?? 10);
  const wanted = step ?? (kind === "real" ? round : Math.max(1, round));
  // Limits the stops to about 2,000, since no slider has more pixels than that.
  const size = wanted * Math.ceil((high - low) / wanted / 2000);
  const first = step ? low : Math.ceil(low / size) * size;
  const stops = Array.from({ length: (high - low) / size + 1 }, (_, i) => first + i * size);
  return stops.map((stop) => (Math.abs(stop) < size * 1e-9 ? 0 : stop));
}

/** Round numbers, about evenly spaced in each decade. A range from 0 gets its top four. */
function logStops({ low, high }: NumberControl): number[] {
  const mantissas = [1, 1.2, 1.5, 1.7, 2, 2.5, 3, 3.5, 4, 5, 6, 7, 8];
  const first = Math.floor(Math.log10(low || high / 10_000));
  const decades = Array.from({ length: Math.log10(high) - first + 1 }, (_, i) => first + i);
  return decades.flatMap((decade) => mantissas.map((x) => Number(`${x}e${decade}`)));
}
