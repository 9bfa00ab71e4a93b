// Runs that yield one result after another, or that wait for the "run" button. Python is asked for
// one result at a time, so a run is paused or abandoned by not asking for the next.

import type { Answer } from "../messages";
import { button, create, element, one } from "../page/dom";
import { PythonFailure } from "../python/client";
import { phrase } from "../results/context";
import type { Values } from "./controls/field";
import { type Outcome, Runs, type Setup } from "./runs";

export class LongRuns extends Runs {
  /** The button that runs, pauses and resumes. */
  private main = button("", () => this.toggle());
  private stopper = button(this.words("stop"), () => this.isUnderWay() && this.stop(), "stop");
  private bar = create("progress", { value: 0, ariaLabel: this.words("progress") });
  private count = element("span", "run-count");
  /** Handles the result that arrived during a pause, once the run resumes. */
  private held?: () => void;

  constructor(setup: Setup) {
    super(setup);
    const { form, config } = setup;
    this.stopper.hidden = !config.long;
    const gauge = config.long ? [this.bar, this.count] : [];
    one(form, ".panel > fieldset").after(element("div", "run", this.main, this.stopper, ...gauge));
    form.toggleAttribute("data-long", config.long);
    this.status.onChange = () => this.showButtons();
    if (config.manual) this.status.set("precomputed", this.words("precomputed"), false);
    this.showButtons();
  }

  override follow(values: Values | null): void {
    const { config, form, view } = this.setup;
    if (!config.manual || !values || form.querySelector(".playing")) {
      super.follow(values);
      return;
    }
    this.values = values;
    this.abandon();
    this.showProgress();
    const isOutdated = this.isOutdated() || Boolean(view.unfinished);
    this.status.set("precomputed", this.words("waiting"), isOutdated);
    this.status.announce(this.words("waiting"));
  }

  override warmUp(): void {
    if (!this.setup.config.manual) super.warmUp();
  }

  override demand(): void {
    if (this.status.state !== "ready" && !this.isUnderWay()) this.run();
  }

  protected override run(): void {
    this.held = undefined;
    this.showProgress();
    super.run();
  }

  protected override stop(): void {
    if (this.setup.config.long && this.values) {
      this.abandon();
      super.answered(this.values, new PythonFailure("stopped"));
    } else super.stop();
  }

  protected override answered(values: Values, outcome: Outcome): void {
    if (this.status.state === "paused") this.held = () => this.answered(values, outcome);
    else if ("ended" in outcome && outcome.ended === "lost") this.run();
    else if ("items" in outcome && outcome.step) {
      // The next result is requested first, so that Python computes it while this one is drawn.
      this.ask(values, { resume: this.setup.config.key, after: outcome.step });
      this.showProgress(outcome);
      this.setup.view.show(outcome.items, values, this.count.textContent);
      this.showWaiting();
    } else {
      if ("ended" in outcome) this.setup.view.unfinished = undefined;
      super.answered(values, outcome);
    }
  }

  private toggle(): void {
    const { held, status } = this;
    if (status.state === "paused") {
      this.held = undefined;
      this.showWaiting();
      held?.();
    } else if (!status.isWaiting) this.run();
    else if (this.setup.config.long) status.set("paused", this.words("paused"), this.isOutdated());
  }

  private isUnderWay(): boolean {
    return this.status.isWaiting || this.status.state === "paused";
  }

  private showButtons(): void {
    const { state, isWaiting } = this.status;
    const { long } = this.setup.config;
    const action = state === "paused" ? "resume" : isWaiting && long ? "pause" : "run";
    if (this.main.dataset.action !== action) this.main.textContent = this.words(action);
    this.main.dataset.action = action;
    this.main.classList.toggle("primary", !isWaiting);
    // Not `disabled`, which would drop the keyboard's focus.
    this.main.ariaDisabled = String(isWaiting && !long);
    this.stopper.ariaDisabled = String(!this.isUnderWay());
    if (state === "ready") this.bar.value = 1;
    else if (!isWaiting && this.bar.position < 0) this.bar.value = 0;
  }

  /** Updates the progress bar, which is indeterminate if the run does not report its progress. */
  private showProgress(answer?: Answer): void {
    if (answer && !answer.progress) this.bar.removeAttribute("value");
    else this.bar.value = answer?.progress?.share ?? 0;
    this.count.textContent = answer?.progress?.text ?? String(answer?.step ?? "");
  }

  private words(key: string): string {
    return phrase(`input_run_${key}`, this.setup.config.context);
  }
}
