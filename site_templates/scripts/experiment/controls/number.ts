import type { Context, NumberControl } from "../../messages";
import { say } from "../../page/config";
import { Field } from "./field";
import { Slider } from "./slider";

const DECIMAL = /^-?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export class NumberField extends Field<NumberControl> {
  protected slider?: Slider;

  constructor(input: HTMLInputElement, control: NumberControl, context: Context) {
    super(input, control, context);
    // This listens on the window, so it runs after the form has marked its results as outdated.
    addEventListener(
      "input",
      ({ target }) => this.box.contains(target as Node) && this.followField(),
    );
    const range = this.box.querySelector<HTMLInputElement>("[type=range]");
    if (!range) return;
    const slider = new Slider(range, control);
    this.slider = slider;
    range.oninput = () => super.write(slider.value);
    if (control.kind !== "real") return;
    // The browser's own arrow keys step by 1, which can exceed a real number's whole range.
    input.onkeydown = (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      const from = input.value ? input.valueAsNumber : control.default;
      this.enter(event.key === "ArrowUp" ? slider.above(from) : slider.below(from));
    };
  }

  parse(text: string) {
    const { kind, low, high } = this.control;
    const value = DECIMAL.test(text) ? Number(text) : Number.NaN;
    const whole = kind === "real" || Number.isInteger(value);
    return whole && value >= low && value <= high ? value : undefined;
  }

  override setting(value: number) {
    return this.control.kind === "real" ? { float: value } : value;
  }

  override write(value: number) {
    super.write(value);
    this.followField();
  }

  override advice() {
    const { kind, low, high } = this.control;
    return say(kind === "real" ? "range" : "whole_range", { low: shown(low), high: shown(high) });
  }

  private followField(): void {
    const value = this.read();
    if (this.slider && value !== undefined) this.slider.value = value;
    this.box.style.setProperty("--length", String(this.input.value.length));
  }
}

const shown = (end: number) => end.toLocaleString("en", { maximumSignificantDigits: 17 });
