// Connects one experiment's form to its runs and results.

import type { ExperimentConfig } from "../messages";
import { say } from "../page/config";
import { all, jsonIn, onAction, one, spokenText } from "../page/dom";
import { summarize } from "../results";
import { isLinkedTo, readAddress, writeAddress } from "./address";
import { Bench } from "./bench";
import type { Values } from "./controls/field";
import { areSame, Fields } from "./fields";
import { known } from "./known";
import { Notice } from "./notice";
import type { Queue } from "./queue";
import { Runs } from "./runs";
import { Samples } from "./samples";
import { Sharing } from "./sharing";
import { Unlinked } from "./unlinked";
import { View } from "./view";

// Milliseconds of no typing before an invalid entry is reported: "0.0" may be the start of "0.01".
const STILL_TYPING = 1500;

export class Experiment {
  readonly runs: Runs;
  private config: ExperimentConfig;
  private fields: Fields;
  private samples: Samples;
  private notice: Notice;
  private view: View;
  private bench: Bench;
  private sharing: Sharing;
  private unlinked: Unlinked;
  private touched = false;
  private typing?: number;

  constructor(
    private form: HTMLFormElement,
    queue: Queue,
  ) {
    const config = jsonIn<ExperimentConfig>(form, ":scope > script");
    const { key } = config;
    this.config = config;
    this.fields = new Fields(one(form, ".panel > fieldset"), config);
    this.samples = new Samples(this.fields, key);
    this.notice = new Notice(form, this.fields.list);
    this.view = new View(form, config, this.fields.defaults, () => this.redrawn());
    this.bench = new Bench(form);
    const { fields, view } = this;
    const onEnd = (failure?: string) => this.ended(failure);
    const setup = { form, config, fields, view, queue, onEnd };
    this.runs = config.long || config.manual ? new known.LongRuns(setup) : new Runs(setup);
    this.sharing = new Sharing(setup, this.runs, () => this.settle());
    const { values, refused } = readAddress(key, this.fields);
    this.fields.write(values);
    this.samples.arriveAt(values);
    this.notice.show(this.samples.look(values));
    for (const field of refused) field.tell(say("bad_link"));
    this.redrawn();
    this.listen();
    if (!this.view.shows(values)) this.runs.follow(values);
    this.unlinked = new Unlinked(key, fields);
    if (isLinkedTo(key)) this.bench.showControls();
    if (this.unlinked.restore()) this.changed();
  }

  /** Called when the reader runs edited source. `isHere` means they ran it from this experiment. */
  sourceChanged(isHere: boolean): void {
    this.view.isFromOldCode = true;
    this.runs.follow(this.runs.values);
    if (!isHere) return;
    this.touched = true;
    this.runs.demand();
    this.bench.reveal(one(this.form, ".stage"));
  }

  private listen(): void {
    const { form, fields } = this;
    form.addEventListener("submit", (event) => event.preventDefault());
    form.addEventListener("change", ({ target }) => this.changed(target as Element));
    form.addEventListener("input", ({ target }) => {
      clearTimeout(this.typing);
      const changed = () => this.changed(target as Element);
      const isUnfinished = fields.invalid().some(({ input }) => input === target);
      if (isUnfinished) this.typing = window.setTimeout(changed, STILL_TYPING);
      else changed();
    });
    onAction(form, "new-sample", () => this.apply(this.samples.fresh()));
    onAction(form, "reset", () => this.apply(fields.defaults));
    // The lecture view sends this before each prompt.
    form.addEventListener("restart", () => this.apply(fields.sparingFiles(fields.defaults)));
    form.addEventListener("click", ({ target }) => {
      const button = (target as Element).closest("button");
      this.touched ||= button?.matches(".run > *") ?? false;
      if (button?.dataset.try) this.tryOut(JSON.parse(button.dataset.try), button);
    });
    for (const summary of all(form, ".prompt summary")) {
      // Uses "click" because printing also fires "toggle". The fold-out opens only after the click.
      const outcome = summary.parentElement ?? summary;
      summary.onclick = () => requestAnimationFrame(() => this.bench.reveal(outcome));
    }
  }

  private tryOut(values: Values, button: Element): void {
    this.samples.declare(values);
    this.apply(this.fields.sparingFiles(values));
    this.runs.demand();
    const prompt = button.closest(".prompt") ?? button;
    prompt.classList.add("tried");
    this.bench.reveal(prompt);
  }

  private apply(values: Values): void {
    this.fields.write(values);
    this.changed(this.form.querySelector(".panel :focus") ?? undefined);
  }

  private changed(inHand?: Element): void {
    clearTimeout(this.typing);
    const valid = this.fields.read();
    const values = this.fields.invalid().length > 0 ? null : valid;
    writeAddress(this.config.key, this.fields, valid);
    this.unlinked.keep();
    if (values) this.notice.show(this.samples.look(values), inHand);
    if (values && areSame(values, this.runs.values)) {
      this.runs.warmUp();
      return;
    }
    for (const prompt of all(this.form, ".tried")) prompt.classList.remove("tried");
    this.touched = true;
    this.sharing.settingsChanged();
    this.runs.follow(values);
    if (values) return;
    this.runs.status.announce(all(this.form, ".control-message").map(spokenText).join(" "));
    // A phone's keyboard can push the field up behind the pinned results.
    const refused = this.fields.invalid().find(({ box }) => box.contains(document.activeElement));
    if (refused) this.bench.revealAlone(refused.box);
  }

  /** Returns whether all settings are valid. If not, it focuses the first invalid one. */
  private settle(): boolean {
    const [invalid] = this.fields.invalid();
    writeAddress(this.config.key, this.fields, this.fields.read());
    if (!invalid) return true;
    this.changed();
    invalid.input.focus({ preventScroll: true });
    this.bench.revealAlone(invalid.box);
    return false;
  }

  private redrawn(): void {
    this.bench.watch();
    for (const field of this.fields.list) field.redrawn(this.view.items);
  }

  private ended(failure?: string): void {
    const summary = () => summarize(this.view.items, this.config.context) || say("ready");
    if (this.touched)
      this.runs.status.announce(failure ?? `${summary()} ${this.notice.spoken()}`.trim());
    this.sharing.runEnded();
  }
}
