// The draggable handles of one set of points: buttons in a layer over a chart's plot.

import { all, button, one } from "../../page/dom";
import { mapping } from "../../results/box";
import { nameText, own } from "../../results/context";
import { clamp } from "../../results/numbers";
import { OVERLAY } from "../view";
import type { Point, PointsField } from "./points";

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};

const inBox = (place: Point) => place.map((share) => clamp(share || 0, 0, 1)) as Point;

export class Handles {
  private layer = document.createElement(OVERLAY);
  private form: Element;
  private drawing?: SVGElement;
  private mapping?: ReturnType<typeof mapping>;
  private observer = new ResizeObserver(() => this.cover());

  constructor(
    private field: PointsField,
    private instructionsId: string,
  ) {
    const { layer } = this;
    const { box, input, control, context } = field;
    this.form = input.form ?? box;
    // Sets differ in shape as well as in colour. The label shows which is which.
    const place = all(this.form, ".control-points").indexOf(box);
    const tone = own(context.colors, control.name);
    for (const marked of [layer, box]) {
      marked.dataset.shape = ["circle", "square", "diamond"][place % 3];
      marked.style.setProperty("--handle", tone ? `var(--tone-${tone})` : "var(--ink)");
    }
    layer.dataset.handles = control.name;
    layer.onclick = (event) => event.target === layer && this.at(event, (x) => field.append(x));
    box.onpointerdown = () => this.takeTaps();
    for (const part of [box, layer]) part.addEventListener("focusin", () => this.takeTaps());
  }

  /** Positions the handles. Call it after each redraw too, which may move or replace the chart. */
  show(): void {
    this.findChart();
    const { layer, field, mapping } = this;
    const { points, selected } = field;
    layer.hidden = !mapping;
    if (!mapping) return;
    const hadFocus = layer.contains(document.activeElement);
    while (layer.children.length > points.length) layer.lastChild?.remove();
    while (layer.children.length < points.length) layer.append(this.handle(layer.children.length));
    const name = nameText(field.control.name, field.context);
    for (const [i, point] of points.entries()) {
      const handle = layer.children[i] as HTMLElement;
      const [x, y] = inBox(mapping.toPlace(point));
      handle.style.cssText = `left:${100 * x}%;bottom:${100 * y}%`;
      handle.ariaLabel = `${name} ${i + 1}: ${point.join(", ")}`;
      handle.classList.toggle("selected", i === selected);
    }
    if (hadFocus && !layer.contains(document.activeElement)) this.focus(selected);
  }

  focus(index: number): void {
    ((this.layer.children[index] as HTMLElement | undefined) ?? this.field.input).focus();
  }

  private findChart(): void {
    const { chart } = this.field.control;
    const drawing = all<SVGElement>(this.form, ".result svg[data-box]").find(
      (x) => chart === null || x.closest<HTMLElement>(".chart")?.dataset.part === chart,
    );
    this.mapping = drawing && mapping(JSON.parse(drawing.dataset.box ?? ""));
    if (drawing === this.drawing) return;
    this.drawing = drawing;
    this.observer.disconnect();
    const figure = drawing?.closest(".chart");
    if (!drawing || !figure) return;
    figure.append(this.layer);
    // The plot moves within its figure when a legend wraps, and then the figure's size changes.
    for (const box of [drawing, figure]) this.observer.observe(box);
    if (!figure.querySelector(".takes-taps")) this.takeTaps();
  }

  private cover(): void {
    const plot = this.drawing?.getBoundingClientRect();
    const figure = this.layer.parentElement?.getBoundingClientRect();
    if (!plot || !figure) return;
    const { style } = this.layer;
    style.left = `${plot.x - figure.x}px`;
    style.top = `${plot.y - figure.y}px`;
    style.width = `${plot.width}px`;
    style.height = `${plot.height}px`;
  }

  /** Makes taps on the chart add points to this set, and not to another on the same chart. */
  private takeTaps(): void {
    const { least, most } = this.field.control;
    if (least === most) return;
    for (const layer of all(this.layer.parentElement ?? this.layer, OVERLAY)) {
      const box = one(this.form, `fieldset [name="${layer.dataset.handles}"]`).closest(".control");
      for (const marked of [layer, box])
        marked?.classList.toggle("takes-taps", layer === this.layer);
    }
  }

  private at(pointer: { clientX: number; clientY: number }, use: (point: Point) => void): void {
    if (!this.drawing) return;
    const { left, bottom, width, height } = this.drawing.getBoundingClientRect();
    this.atPlace([(pointer.clientX - left) / width, (bottom - pointer.clientY) / height], use);
  }

  private atPlace(place: Point, use: (point: Point) => void): void {
    if (this.mapping) use(this.mapping.toData(inBox(place)));
  }

  private handle(index: number): HTMLElement {
    const { field } = this;
    const handle = button("", () => field.select(index));
    const move = (point: Point) => field.move(index, point);
    handle.setAttribute("aria-describedby", this.instructionsId);
    handle.onfocus = () => field.select(index);
    handle.onpointerdown = (down) => {
      if (down.button) return;
      handle.focus({ preventScroll: true });
      handle.setPointerCapture(down.pointerId);
      // The point keeps its offset from the pointer, so that it does not jump when grabbed.
      const { x, y, width, height } = handle.getBoundingClientRect();
      const [dx, dy] = [x + width / 2 - down.clientX, y + height / 2 - down.clientY];
      handle.onpointermove = ({ clientX, clientY }) =>
        this.at({ clientX: clientX + dx, clientY: clientY + dy }, move);
    };
    // Despite touch-action, Chromium treats a quick drag as a fling, which swallows the next tap.
    handle.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    handle.onlostpointercapture = () => {
      handle.onpointermove = null;
    };
    // Double-clicking an empty spot adds a point and then hits it, which must not remove it again.
    const born = performance.now();
    handle.ondblclick = () => performance.now() - born > 600 && field.remove(index);
    handle.onkeydown = (event) => {
      const [arrow, point] = [ARROWS[event.key], field.points[index]];
      const place = point && this.mapping?.toPlace(point);
      const step = event.shiftKey ? 0.1 : 0.01;
      if (event.key === "Delete" || event.key === "Backspace") field.remove(index);
      else if (arrow && place && !event.altKey && !event.metaKey)
        this.atPlace([place[0] + arrow[0] * step, place[1] + arrow[1] * step], move);
      else return;
      event.preventDefault();
    };
    return handle;
  }
}
