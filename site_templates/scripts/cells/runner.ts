// Runs cells in a Python of their own, each after the earlier cells that it may depend on.

import type { CellReply, CellRequest, Output, Question } from "../messages";
import { assets, say } from "../page/config";
import { one, spokenText } from "../page/dom";
import { type Manifest, type Progress, Python, PythonFailure, type Stage } from "../python/client";
import { loadingWords } from "../python/loading";
import { suspension } from "../python/waiting";
import type { Cell, Way } from "./cell";
import { config, words } from "./config";
import { ask } from "./question";
import { isUnfinished, noteEnd, noteStart } from "./unfinished";

const KERNEL = "pycore.cells.kernel:run";
// Milliseconds before "running" is shown, so that a quick run does not flicker.
const NOTICEABLE = 250;
const LONGEST_ANNOUNCED = 300;
// Only code that may ask for input runs on a suspendable stack, which some browsers keep small.
const MAY_ASK = /input|getpass|pdb|breakpoint|%run/;

export const same = (a: string[], b: string[]): boolean =>
  a.length === b.length && a.every((code, i) => code === b[i]);

/** `glutton` is the cell to blame, if the run lacked memory. */
type Outcome = { raised: boolean; glutton?: Cell };
type Listener = { changed(): void; checked(cell: Cell, share: number, codes: string[]): void };

/** Whether a cell's checks run: always if it is locked, and otherwise once the reader edits it. */
const isChecked = ({ data, isEdited }: Cell) =>
  Boolean(data.checks) && (isEdited || data.is_locked);
const runOf = (cell: Cell, withChecks = isChecked(cell)) => `${withChecks} ${cell.code}`;

export class Runner {
  private python: Python;
  private hasWorkspace = false;
  /** Every run since Python's namespace was last reset. */
  private history: string[] = [];
  private startsAfresh = false;
  private turn = Promise.resolve();
  /** The cells that are queued or running at the reader's request. `stop` empties the set. */
  private wanted = new Set<Cell>();
  private stage: Stage | null = null;
  private progress?: Progress;
  /** The cell that exhausted Python's memory, which can make others fail until a restart. */
  private glutton?: Cell;

  constructor(
    private manifest: Manifest,
    private cells: Cell[],
    private listener: Listener,
  ) {
    const onStage = (stage: Stage | null) => {
      this.stage = stage;
      this.showWaiting();
    };
    this.python = new Python(manifest, assets, onStage, (progress) => {
      this.progress = progress;
      this.showWaiting();
    });
  }

  get isBusy(): boolean {
    return this.wanted.size > 0;
  }

  /** Starts loading Python. A failure is ignored, since the first run will report it. */
  warmUp(): void {
    if (!this.hasWorkspace) this.python.preload().catch(() => {});
  }

  /** The code that a cell's outputs depend on. */
  basis(cell: Cell, codeOf = (x: Cell) => x.code): string[] {
    const codes = this.before(cell).map(codeOf);
    return [...codes.filter((code) => code.trim()), codeOf(cell)];
  }

  /** The part of `basis` that the reader wrote, which the author's edits do not change. */
  readersPart(cell: Cell): string[] {
    return this.basis(cell, (x) => (x.isEdited ? x.code : "")).filter((code) => code.trim());
  }

  /** Runs these cells in order, stopping at the first that fails unexpectedly. */
  run(cells: Cell[]): void {
    const { wanted } = this;
    const added = cells.filter((cell) => !wanted.has(cell));
    for (const cell of added) wanted.add(cell);
    this.showWaiting();
    this.turn = this.turn.then(async () => {
      let goOn = true;
      for (const cell of added) {
        if (goOn && wanted.has(cell)) goOn = await this.runAfterEarlier(cell, cells.length === 1);
        else if (wanted.has(cell)) cell.setState("ready");
        wanted.delete(cell);
        this.listener.changed();
      }
    });
  }

  stop(): void {
    for (const cell of this.wanted) cell.setState("ready");
    this.wanted.clear();
    this.wanted = new Set();
    this.python.stop();
    this.forgetRuns();
    this.listener.changed();
  }

  /** The earlier cells that run by themselves. */
  private before(cell: Cell): Cell[] {
    return this.cells.slice(0, this.cells.indexOf(cell)).filter((x) => x.data.automatic);
  }

  private async runAfterEarlier(cell: Cell, isAlone: boolean): Promise<boolean> {
    if (!isAlone && isUnfinished(cell)) {
      cell.setState("error", words("left_out", this.named(cell)));
      return true;
    }
    let current: Cell | undefined;
    try {
      await this.python.preload();
      let note = "";
      let leftOut: Cell | undefined;
      const earlier = this.before(cell).filter((x) => x.code.trim() || isChecked(x));
      const withChecks = isChecked(cell) || (isAlone && Boolean(cell.data.checks));
      const isDone = (x: Cell) => x.ranAs && same(x.ranAs, this.basis(x));
      if (withChecks || earlier.some((x) => isChecked(x) && !isDone(x))) this.runOnly(earlier);
      for (current of earlier) {
        if (isDone(current)) continue;
        if (isUnfinished(current)) leftOut ??= current;
        else {
          const { raised, glutton } = await this.execute(current, isChecked(current), cell);
          if (glutton) {
            for (const failed of [current, cell]) this.blameForMemory(failed, glutton);
            announceOutputs(current);
            return false;
          }
          if (raised && !current.data.may_raise) note = words("earlier_failed");
        }
      }
      current = cell;
      const { raised, glutton } = await this.execute(cell, withChecks, cell);
      const state = raised ? "error" : "ready";
      if (glutton) this.blameForMemory(cell, glutton);
      else if (leftOut && (isAlone || raised)) {
        cell.setState(state, words("left_out", this.named(leftOut)), this.wayTo(leftOut, cell));
      } else cell.setState(state, note);
      if (isAlone || raised) announceOutputs(cell);
      return !raised || cell.data.may_raise;
    } catch (error) {
      this.reportLoss(error instanceof PythonFailure ? error.reason : "crashed", cell, current);
      return false;
    }
  }

  /** Resets the namespace if anything but `cells` has run, so only visible code is judged. */
  private runOnly(cells: Cell[]): void {
    const wanted = cells.filter((x) => !isUnfinished(x)).map((x) => runOf(x));
    if (same(this.history, wanted.slice(0, this.history.length))) return;
    this.history = [];
    this.startsAfresh = true;
    for (const cell of this.cells) cell.ranAs = undefined;
  }

  /** Reports that Python failed or was stopped. `running` is the cell it was executing, if any. */
  private reportLoss(reason: PythonFailure["reason"], asked: Cell, running?: Cell): void {
    const isLost = reason === "stopped" || reason === "crashed";
    const culprit = (reason === "crashed" && this.glutton) || running;
    if (running && culprit !== running) noteEnd(running);
    const sentences = [
      say(reason.replace("-", "_")),
      isLost && culprit && words("unfinished", this.named(culprit)),
      isLost && words("restarts"),
    ];
    const message = sentences.filter(Boolean).join(" ");
    for (const failed of new Set([running ?? asked, asked])) {
      const ways = isLost && culprit ? [this.restart(failed), ...this.wayTo(culprit, failed)] : [];
      failed.setState("error", message, ways);
    }
    announce(message);
    this.forgetRuns();
  }

  private blameForMemory(cell: Cell, glutton: Cell): void {
    const ways = [this.restart(cell), ...this.wayTo(glutton, cell)];
    cell.setState("error", words("out_of_memory", this.named(glutton)), ways);
  }

  private restart(from: Cell): Way {
    const take = () => {
      this.stop();
      for (const cell of this.cells) {
        if (cell.box?.querySelector("[data-action=restart]")) cell.setState("ready");
      }
      from.setState("ready", words("restarted"));
      from.box?.querySelector<HTMLElement>("[data-action=run]")?.focus();
      announce(words("restarted"));
      this.listener.changed();
      this.warmUp();
    };
    return { action: "restart", label: words("restart"), take };
  }

  private wayTo(cell: Cell, from: Cell): Way[] {
    if (cell === from || !cell.box) return [];
    const take = () => {
      cell.box?.scrollIntoView({ block: "center" });
      void cell.edit();
    };
    return [{ action: "go-to", label: words("go_to", this.named(cell)), take }];
  }

  /** A cell's number as tracebacks show it, for use in a message. */
  private named(cell: Cell): { number: number } {
    return { number: this.cells.indexOf(cell) + 1 };
  }

  /** Runs one cell. If it is hidden, its `input()` prompts appear under the `asked` cell. */
  private async execute(cell: Cell, withChecks: boolean, asked: Cell): Promise<Outcome> {
    const { area, data } = cell;
    const code = data.is_locked ? "" : cell.code;
    const request: CellRequest = { name: `<cell ${this.named(cell).number}>`, code };
    if (withChecks && data.checks) request.checks = data.checks;
    if (this.startsAfresh) request.afresh = true;
    this.startsAfresh = false;
    if (cell.code.trim() || withChecks) this.history.push(runOf(cell, withChecks));
    if (!this.hasWorkspace) request.workspace = config.workspace;
    const sources = [...this.cells.map((x) => x.code), ...Object.values(config.workspace.modules)];
    request.attended = Boolean(suspension) && sources.some((x) => MAY_ASK.test(x));
    this.hasWorkspace = true;
    const [basis, codes] = [this.basis(cell), this.readersPart(cell)];
    noteStart(cell);
    cell.setState("running");
    area?.clear();
    const showRunning = (message: string) => {
      cell.setState("running", message);
      this.listener.changed();
      void area?.draw();
    };
    const slow = setTimeout(() => showRunning(question ? "" : say("running")), NOTICEABLE);
    let question: HTMLElement | undefined;
    let lackedMemory = false;
    const onEvent = (event: Output | Question) => {
      if ("awaits_answer" in event) {
        const box = cell.box ?? asked.box ?? one(document, ".cell-tools");
        showRunning("");
        question = ask(box, event, (answer) => {
          question?.remove();
          question = undefined;
          box.querySelector<HTMLElement>("[data-action=run]")?.focus({ preventScroll: true });
          this.python.answer(answer);
        });
      } else {
        lackedMemory ||= "hint" in event && event.hint === "memory" && !data.may_raise;
        area?.add(event);
      }
    };
    try {
      const options = { onEvent, asks: request.attended };
      const reply = await this.python.call<CellReply, Output | Question>(KERNEL, request, options);
      cell.ranAs = basis;
      if (lackedMemory) this.glutton ??= cell;
      if (!lackedMemory || this.glutton !== cell) noteEnd(cell);
      if (!lackedMemory && this.glutton === cell) this.glutton = undefined;
      if (request.checks) this.listener.checked(cell, reply.share, codes);
      clearTimeout(slow);
      await area?.draw();
      cell.setState(this.wanted.has(cell) ? "running" : reply.raised ? "error" : "ready");
      return { raised: reply.raised, glutton: lackedMemory ? this.glutton : undefined };
    } finally {
      clearTimeout(slow);
      question?.remove();
      cell.shownFor = basis;
      void area?.draw();
    }
  }

  private forgetRuns(): void {
    this.hasWorkspace = false;
    this.history = [];
    this.stage = null;
    this.glutton = undefined;
    for (const cell of this.cells) cell.ranAs = undefined;
  }

  private showWaiting(): void {
    const loading = this.stage ? loadingWords(this.stage, this.progress, this.manifest) : "";
    for (const [i, cell] of [...this.wanted].entries()) cell.setState("waiting", i ? "" : loading);
    this.listener.changed();
  }
}

function announce(news: string): void {
  one(document, "#tl-cell-news").textContent = news;
}

function announceOutputs({ box }: Cell): void {
  const outputs = box ? spokenText(one(box, "output")).slice(-LONGEST_ANNOUNCED) : "";
  announce(`${words("finished")} ${outputs}`);
}
