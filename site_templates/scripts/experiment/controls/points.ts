// A control for a list of points. Its field holds them as text, and handles.ts draws them.

import type { Context, PointsControl } from "../../messages";
import { button, create, element } from "../../page/dom";
import { clamp } from "../../results/numbers";
import { Field } from "./field";
import { Handles } from "./handles";

export type Point = [number, number];

export class PointsField extends Field<PointsControl> {
  points: Point[];
  /** The index of the point last touched, which the "remove" button deletes. */
  selected = -1;
  private handles: Handles;
  private adder = button(this.words("points_add"), () => this.addInTheOpen(), "add-point");
  private remover = button(
    this.words("points_remove"),
    () => this.remove(this.selected),
    "remove-point",
  );

  constructor(input: HTMLInputElement, control: PointsControl, context: Context) {
    super(input, control, context);
    this.points = control.default;
    const isFixedInNumber = control.least === control.most;
    const hint = element("div", "control-hint", this.words("points_hint"));
    const keys = create("div", { id: `${input.id}-keys`, hidden: true }, this.words("points_keys"));
    const buttons = element("div", "actions", this.adder, this.remover);
    this.add(keys, ...(isFixedInNumber ? [] : [buttons, hint]));
    this.handles = new Handles(this, keys.id);
    input.oninput = () => this.show(this.read() ?? this.points);
  }

  parse(text: string) {
    const { x, y, least, most } = this.control;
    const numbers = (text.match(/[^\s,;()[\]]+/g) ?? []).map(Number);
    const isInside = (value: number, i: number) => {
      const [low, high] = i % 2 ? y : x;
      return value >= low && value <= high;
    };
    const count = numbers.length / 2;
    if (count % 1 || count < least || count > most || !numbers.every(isInside)) return undefined;
    return Array.from({ length: count }, (_, i) => numbers.slice(2 * i, 2 * i + 2) as Point);
  }

  override setting(points: Point[]) {
    return { points };
  }

  override format(points: Point[]) {
    return points.map((point) => point.join(", ")).join("; ");
  }

  override write(points: Point[]) {
    super.write(points);
    this.show(points);
  }

  override advice() {
    const { x, y, least, most } = this.control;
    const bounds = { left: `${x[0]}`, right: `${x[1]}`, bottom: `${y[0]}`, top: `${y[1]}` };
    return this.words("points_invalid", { least, most, ...bounds });
  }

  override redrawn() {
    this.handles.show();
  }

  select(index: number): void {
    this.selected = index;
    this.redrawn();
  }

  move(index: number, to: Point): void {
    this.enter(this.points.map((point, i) => (i === index ? this.snapped(to) : point)));
  }

  append(point: Point): void {
    if (this.points.length >= this.control.most) return;
    this.selected = this.points.length;
    this.enter([...this.points, this.snapped(point)]);
  }

  remove(index: number): void {
    const { points, control } = this;
    if (points.length > control.least) this.enter(points.filter((_, i) => i !== index));
  }

  /** Adds a point in the middle or, if that is crowded, at a spot away from the other points. */
  private addInTheOpen(): void {
    const { x, y, most } = this.control;
    if (this.points.length >= most) return;
    const [width, height] = [x[1] - x[0], y[1] - y[0]];
    const shares = [0.5, 0.35, 0.65, 0.2, 0.8];
    const spots = shares.flatMap((a) =>
      shares.map((b): Point => [x[0] + a * width, y[0] + b * height]),
    );
    const room = ([a, b]: Point) =>
      Math.min(0.1, ...this.points.map(([c, d]) => Math.hypot((a - c) / width, (b - d) / height)));
    this.append(spots.reduce((best, spot) => (room(spot) > room(best) ? spot : best)));
    this.handles.focus(this.selected);
  }

  /** Clamps a point to the bounds, and rounds it to the precision that a screen can show. */
  private snapped(point: Point): Point {
    const snap = (value: number, [low, high]: Point) => {
      const size = low > 0 ? Math.min(high - low, Math.abs(value) || high) : high - low;
      const unit = 10 ** (Math.ceil(Math.log10(size)) - 3);
      return clamp(Number((Math.round(value / unit) * unit).toPrecision(15)), low, high);
    };
    return [snap(point[0], this.control.x), snap(point[1], this.control.y)];
  }

  private show(points: Point[]): void {
    this.points = points;
    if (!points[this.selected]) this.selected = points.length - 1;
    this.adder.ariaDisabled = String(points.length >= this.control.most);
    this.remover.ariaDisabled = String(points.length <= this.control.least);
    this.redrawn();
  }
}
