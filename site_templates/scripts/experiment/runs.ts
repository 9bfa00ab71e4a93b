// Sends an experiment's settings to Python, and shows the answer on the page.

import type { ExperimentConfig, Failure, Reply } from "../messages";
import { say } from "../page/config";
import { onAction } from "../page/dom";
import { PythonFailure } from "../python/client";
import { loadingWords } from "../python/loading";
import type { Values } from "./controls/field";
import type { Fields } from "./fields";
import type { Job, Queue } from "./queue";
import { Status } from "./status";
import type { View } from "./view";

export type Outcome = Reply | PythonFailure;
export type Setup = {
  form: HTMLFormElement;
  config: ExperimentConfig;
  fields: Fields;
  view: View;
  queue: Queue;
  /** Called when the run for the current settings ends, with a message if it failed. */
  onEnd(failure?: string): void;
};

export class Runs {
  readonly status: Status;
  /** The controls' values, or null while one of them is invalid. */
  values: Values | null;
  /** The job for the current settings. Any other job's answer is outdated. */
  private current?: Job;

  constructor(protected setup: Setup) {
    const { form, view } = setup;
    this.values = view.values;
    this.status = new Status(form);
    onAction(form, "retry", () => this.run());
    onAction(form, "stop", () => this.stop());
    onAction(form, "reload", () => location.reload());
  }

  /** Called when the controls change. */
  follow(values: Values | null): void {
    this.values = values;
    this.run();
  }

  /** Runs the experiment if the page still shows its precomputed results. */
  warmUp(): void {
    if (this.status.state === "precomputed") this.run();
  }

  /** Called when the reader explicitly asks for results for the current settings. */
  demand(): void {
    this.warmUp();
  }

  showStage(): void {
    if (this.status.isWaiting) this.showWaiting();
  }

  protected run(): void {
    const { values } = this;
    const { config, fields } = this.setup;
    this.status.announce("");
    if (!values) {
      this.abandon();
      this.status.set("error", say("invalid"), true);
      return;
    }
    this.showWaiting();
    const request = { function: config.function, settings: fields.settings(values) };
    this.ask(values, config.long ? { ...request, run: config.key } : request);
  }

  protected ask(values: Values, request: Job["request"]): void {
    const job: Job = {
      request,
      done: (outcome) => {
        if (job === this.current) this.answered(values, outcome);
        else this.overtaken(values, outcome);
      },
    };
    this.current = job;
    this.setup.queue.submit(this, job);
  }

  protected abandon(): void {
    this.current = undefined;
    this.setup.queue.withdraw(this);
  }

  protected stop(): void {
    this.setup.queue.stop();
  }

  protected showWaiting(): void {
    const { stage, progress } = this.setup.queue;
    const words = stage ? loadingWords(stage, progress) : say("running");
    this.status.set(stage ? "loading" : "running", words, this.isOutdated());
  }

  protected isOutdated(): boolean {
    return !this.setup.view.shows(this.values);
  }

  /** Draws an outdated job's answer, as while a slider moves. Only the newest ends the wait. */
  private overtaken(values: Values, outcome: Outcome): void {
    if ("items" in outcome && !outcome.step && this.current)
      this.setup.view.show(outcome.items, values);
    this.showStage();
  }

  protected answered(values: Values, outcome: Outcome): void {
    if ("items" in outcome) this.setup.view.show(outcome.items, values);
    if (outcome instanceof PythonFailure || "error" in outcome) {
      const message = explained(outcome);
      const mayBeOld = outcome instanceof PythonFailure && outcome.reason === "missing";
      const offers = mayBeOld ? (["retry", "reload"] as const) : (["retry"] as const);
      this.status.set("error", message, this.isOutdated(), offers);
      this.setup.onEnd(message);
    } else {
      this.status.set("ready", say("ready"), false);
      this.setup.onEnd();
    }
  }
}

function explained(outcome: Failure | PythonFailure): string {
  if (outcome instanceof PythonFailure) return say(outcome.reason.replace("-", "_"));
  const { file, line, message } = outcome.error;
  return say("exception", { message: file ? `${message} (${file}:${line})` : message });
}
