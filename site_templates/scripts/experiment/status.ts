// Shows an experiment's state, and announces it to screen readers.

import { say } from "../page/config";
import { one } from "../page/dom";

export type State = "precomputed" | "loading" | "running" | "paused" | "ready" | "error";
type Offer = "stop" | "retry" | "reload";

// Milliseconds before "running" is shown, so that a quick run does not flicker.
const NOTICEABLE = 250;
const LONG = 1000;
// Milliseconds before an announcement, so that none is made while a slider is moving.
const SETTLED = 700;

export class Status {
  state: State = "precomputed";
  onChange = () => {};
  private timers: number[] = [];
  private announcement?: number;

  constructor(private form: HTMLFormElement) {}

  get isWaiting(): boolean {
    return this.state === "loading" || this.state === "running";
  }

  /** `outdated`: the results on the page are not those of the current settings. */
  set(state: State, message: string, outdated: boolean, offers: readonly Offer[] = []): void {
    const wasOutdated = this.form.hasAttribute("data-outdated");
    const stillRunning = state === "running" && this.state === state && outdated === wasOutdated;
    this.state = state;
    this.form.setAttribute("data-state", state);
    this.form.toggleAttribute("data-outdated", outdated);
    if (!outdated) this.form.classList.remove("results-outdated");
    this.onChange();
    if (stillRunning) return;
    for (const timer of this.timers.splice(0)) clearTimeout(timer);
    const words = outdated && state !== "running" ? `${message} ${say("outdated")}` : message;
    if (state === "running") {
      this.offer([]);
      this.timers.push(window.setTimeout(() => this.write(words), NOTICEABLE));
      this.timers.push(window.setTimeout(() => this.offer(["stop"]), LONG));
    } else {
      this.write(words);
      this.offer(offers);
    }
  }

  /** Announces a message to screen readers after a delay. An empty one cancels what is pending. */
  announce(message: string): void {
    clearTimeout(this.announcement);
    if (!message) return;
    this.announcement = window.setTimeout(() => {
      one(this.form, ".status [role=status]").textContent = message;
    }, SETTLED);
  }

  private write(words: string): void {
    const outdated = this.form.hasAttribute("data-outdated");
    this.form.classList.toggle("results-outdated", outdated);
    one(this.form, ".status-text").textContent = words;
  }

  private offer(offers: readonly Offer[]): void {
    for (const action of ["stop", "retry", "reload"] as const) {
      const button = one(this.form, `.status [data-action=${action}]`);
      const hidden = !offers.includes(action);
      if (hidden && button === document.activeElement) one(this.form, ".status").focus();
      button.hidden = hidden;
    }
  }
}
