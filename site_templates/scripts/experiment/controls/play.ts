// A number control with a play button that steps through its slider.

import type { Context, NumberControl } from "../../messages";
import { button } from "../../page/dom";
import { nameText } from "../../results/context";
import { NumberField } from "./number";

const FRAME = 1000 / 60;

export class PlayableField extends NumberField {
  private player = button("", () => this.play(this.timer === undefined), "play");
  private timer?: number;
  /** The value that the last tick entered. Any other is the reader's, and stops playback. */
  private played?: number;

  constructor(input: HTMLInputElement, control: NumberControl, context: Context) {
    super(input, control, context);
    if (!control.play) return;
    this.player.className = "play";
    input.after(this.player);
    this.play(false);
  }

  private play(isOn: boolean): void {
    const { player, slider, control } = this;
    const name = nameText(control.name, this.context);
    player.ariaLabel = this.words(isOn ? "pause" : "play", { name });
    player.classList.toggle("playing", isOn);
    clearInterval(this.timer);
    this.timer = undefined;
    if (!isOn || !slider || !control.play) return;
    // A slider with more stops than there are frames for skips some.
    const interval = (1000 * control.play.seconds) / slider.count;
    const stride = Math.ceil(FRAME / interval);
    const from = this.read() ?? control.high;
    this.advanceTo(from < control.high ? slider.above(from) : control.low);
    this.timer = window.setInterval(() => this.tick(stride), interval * stride);
  }

  private tick(stride: number): void {
    const { slider, control, played } = this;
    const state = this.input.form?.getAttribute("data-state");
    const isOver = played === control.high && !control.play?.loop;
    if (!slider || played === undefined || this.read() !== played || isOver) this.play(false);
    else if (state === "error" || state === "precomputed") this.play(false);
    // Each step waits for the previous result, so a slow function plays slowly and skips nothing.
    else if (state === "ready" && !document.hidden)
      this.advanceTo(played < control.high ? slider.above(played, stride) : control.low);
  }

  private advanceTo(value: number): void {
    this.played = value;
    this.enter(value);
  }
}
