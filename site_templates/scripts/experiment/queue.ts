// Queues the experiments' jobs for their shared Python. Only each experiment's newest job waits.

import type { Program, Reply, Request, Resume } from "../messages";
import { assets, page } from "../page/config";
import { jsonIn } from "../page/dom";
import { type Progress, Python } from "../python/client";
import { asFailure, type PythonFailure, type Stage } from "../python/protocol";

export type Job = {
  request: Omit<Request, "program"> | Resume;
  done(outcome: Reply | PythonFailure): void;
};

// Milliseconds to wait for an unwanted result. After that, restarting Python is likely quicker.
const WORTH_WAITING = 3000;
// A long run can be abandoned between two results, so only a stuck step should force a restart.
const WORTH_WAITING_FOR_A_STEP = 10_000;

export class Queue {
  /** What Python is still loading, if anything. */
  stage: Stage | null = "download";
  progress?: Progress;
  onStage = () => {};
  /** The Python source to run: the lesson's, until the reader runs an edited version. */
  program?: Program;
  private waiting = new Map<object, Job>();
  private running?: { owner: object; since: number; job?: Job; isUnwanted?: boolean };
  private working?: Promise<void>;
  private impatience?: number;
  private python: Python;

  constructor() {
    if (!page.python) throw new Error("The page has an experiment but no Python");
    const onStage = (stage: Stage | null) => {
      this.stage = stage;
      if (this.running) this.running.since = performance.now();
      this.watchForOverrun();
      this.onStage();
    };
    this.python = new Python(page.python, assets, onStage, (progress) => {
      this.progress = progress;
      this.onStage();
    });
  }

  /** Loads Python, and resolves when the jobs that came meanwhile are done. */
  async start(): Promise<void> {
    // A failure is ignored here, since the first job meets it again and reports it.
    await this.python.start().catch(() => {});
    await this.working;
  }

  submit(owner: object, job: Job): void {
    this.withdraw(owner);
    this.waiting.set(owner, job);
    if (!this.running) this.working = this.work();
  }

  withdraw(owner: object): void {
    this.waiting.delete(owner);
    if (this.running?.owner === owner && this.running.job) this.running.isUnwanted = true;
    this.watchForOverrun();
  }

  /** Ends the running job. Its owner is told, unless it has submitted another job since. */
  stop(): void {
    this.python.stop();
  }

  private watchForOverrun(): void {
    clearTimeout(this.impatience);
    if (!this.running?.job || !this.running.isUnwanted || this.stage) return;
    const { request } = this.running.job;
    const isStep = "resume" in request || "run" in request;
    const patience = isStep ? WORTH_WAITING_FOR_A_STEP : WORTH_WAITING;
    const left = this.running.since + patience - performance.now();
    this.impatience = window.setTimeout(() => this.stop(), left);
  }

  private async work(): Promise<void> {
    for (const [owner] of this.waiting) {
      this.running = { owner, since: performance.now() };
      // The job is taken once Python is up, so that only the newest is ever run.
      const failure = await this.python.start().catch(asFailure);
      if (failure) {
        const jobs = [...this.waiting.values()];
        this.waiting.clear();
        for (const job of jobs) job.done(failure);
      }
      const job = this.waiting.get(owner);
      if (!job) continue;
      this.waiting.delete(owner);
      this.running.job = job;
      this.program ??= jsonIn<Program>(document, "#tl-program");
      const request =
        "resume" in job.request ? job.request : { ...job.request, program: this.program };
      const outcome = await this.python.run(request).catch(asFailure);
      clearTimeout(this.impatience);
      this.running.job = undefined;
      job.done(outcome);
    }
    this.running = undefined;
  }
}
