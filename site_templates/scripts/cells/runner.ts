// Runs cells in a Python of their own, each after the earlier cells that it may depend on.

import type { CellRequest, Output, Touch } from "../messages";
import { assets, say } from "../page/config";
import { one, spokenText } from "../page/dom";
import { type Manifest, type Progress, Python, PythonFailure, type Stage } from "../python/client";
import { loadingWords } from "../python/loading";
import { isUpdate } from "./area";
import { Bases, readersPart, same } from "./basis";
import type { Cell, Way } from "./cell";
import { config, words } from "./config";
import { send } from "./request";
import { isUnfinished, noteEnd, noteStart } from "./unfinished";
import { changeModels, putToSleep } from "./widgets/models";

const LONGEST_ANNOUNCED = 300;

/** `glutton` is the cell to blame, if the run lacked memory. */
type Outcome = { raised: boolean; glutton?: Cell };
type Listener = {
  changed(): void;
  checked(cell: Cell, share: number, codes: string[]): void;
  /** Called before a run that the reader did not ask for replaces the widgets in `box`. */
  keepValues(box: HTMLElement): void;
  /** Gives those values to the new widgets. Resolves to whether Python survived. */
  restoreValues(): Promise<boolean>;
};

/** Whether a cell's checks run: always if it is locked, and otherwise once the reader edits it. */
const isChecked = ({ data, isEdited }: Cell) =>
  Boolean(data.checks) && (isEdited || data.is_locked);
const runOf = (cell: Cell, withChecks = isChecked(cell)) => `${withChecks} ${cell.code}`;

export class Runner {
  readonly bases: Bases;
  private python: Python;
  private hasWorkspace = false;
  /** Every run since Python's namespace was last reset. */
  private history: string[] = [];
  private startsAfresh = false;
  private turn: Promise<unknown> = Promise.resolve();
  /** The cell whose widget is waking. */
  private waking?: Cell;
  /** The cells whose new outputs wait for `release`, so that their controls stay in place. */
  private held = new Set<Cell>();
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
    this.bases = new Bases(cells);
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

  /** Runs these cells in order, stopping at the first that fails unexpectedly. */
  run(cells: Cell[]): void {
    const { wanted } = this;
    const added = cells.filter((cell) => !wanted.has(cell));
    for (const cell of added) wanted.add(cell);
    this.showWaiting();
    void this.inTurn(async () => {
      let goOn = true;
      for (const cell of added) {
        if (goOn && wanted.has(cell)) goOn = await this.runAfterEarlier(cell, cells.length === 1);
        else if (wanted.has(cell)) cell.setState("ready");
        wanted.delete(cell);
        this.listener.changed();
      }
      await this.listener.restoreValues();
    });
  }

  /** Runs the cells that a cell's widgets need. The page keeps still, as one is being dragged. */
  async wake(cell: Cell | undefined, isAwake: boolean): Promise<void> {
    const last = cell && this.wiredIn(cell);
    if (!cell || !last || (isAwake && (last === cell || last.ranAs))) return;
    const { wanted } = this;
    wanted.add(cell);
    this.showWaiting();
    await this.inTurn(async () => {
      let goOn = wanted === this.wanted;
      if (goOn) wanted.add(cell); // A run that was ahead in the queue may have taken it out.
      this.waking = cell;
      for (const needed of new Set([cell, last])) {
        if (goOn && !needed.ranAs) goOn = await this.runAfterEarlier(needed, false);
      }
      this.waking = undefined;
      await this.release();
      if (cell.isBusy) cell.setState("ready");
      wanted.delete(cell);
      this.listener.changed();
    });
  }

  /** Draws the held cells. If Python was lost, their widgets stay to be touched again. */
  private async release(): Promise<void> {
    if (this.waking) return;
    const ran = [...this.held].filter((x) => x.ranAs);
    this.held.clear();
    for (const x of ran) x.shownFor = x.ranAs;
    await Promise.all(ran.map((x) => x.area?.draw()));
  }

  /** Runs a widget's callbacks, in a turn. What they show outside any widget goes under `cell`. */
  async touch(cell: Cell | undefined, touch: Touch): Promise<boolean> {
    const request: CellRequest = { name: "<widget>", code: "", touch };
    if (!cell?.box || !touch.widget) return false;
    // A callback can change variables, so an exercise is next checked in a new namespace.
    if (this.history.at(-1) !== request.name) this.history.push(request.name);
    const { wanted } = this;
    let isStoppable = false;
    const slow = (isAsking: boolean) => {
      isStoppable ||= !wanted.has(cell);
      wanted.add(cell);
      cell.setState("running", isAsking ? "" : say("running"));
      this.listener.changed();
    };
    try {
      const output = (x: Output) => this.show(x, cell);
      await send(this.python, request, this.cells, { box: cell.box, output, slow });
      await cell.area?.draw();
      if (isStoppable) cell.setState("ready");
      return true;
    } catch (error) {
      this.reportLoss(error instanceof PythonFailure ? error.reason : "crashed", cell);
      return false;
    } finally {
      if (isStoppable) wanted.delete(cell);
      this.listener.changed();
    }
  }

  /** The last cell that this cell's widgets need. */
  private wiredIn(cell: Cell): Cell {
    const key = cell.data.wired_in;
    return (key && this.cells.find(({ data }) => data.key === key)) || cell;
  }

  private show(output: Output, cell: Cell): void {
    if (output.output_type === "widgets") changeModels(output.models);
    else if (isUpdate(output)) for (const { area } of this.cells) area?.update(output);
    else cell.area?.add(output);
  }

  inTurn<Result>(job: () => Promise<Result>): Promise<Result> {
    const done = this.turn.then(job);
    this.turn = done;
    return done;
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
    const { wanted } = this;
    // A stop that comes while an output is being drawn interrupts no request.
    const isStopped = () => wanted !== this.wanted;
    try {
      await this.python.preload();
      let note = "";
      let leftOut: Cell | undefined;
      const earlier = this.before(cell).filter((x) => x.code.trim() || isChecked(x));
      const withChecks = isChecked(cell) || (isAlone && Boolean(cell.data.checks));
      const bases = this.bases.update();
      const isDone = (x: Cell) => bases.holds(x, x.ranAs);
      if (withChecks || earlier.some((x) => isChecked(x) && !isDone(x))) this.runOnly(earlier);
      for (current of earlier) {
        if (isStopped()) return false;
        // The reader may have removed a cell since the list was made.
        if (isDone(current) || !this.cells.includes(current)) continue;
        const progress = { number: earlier.indexOf(current) + 1, total: earlier.length };
        this.waking?.setState("waiting", words("earlier_running", progress));
        if (this.waking) this.listener.changed();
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
      await this.release();
      // Checks see the controls' first values, as the grader does. Other code sees those on screen.
      if (isStopped() || (!withChecks && !(await this.listener.restoreValues()))) {
        cell.setState("ready");
        return false;
      }
      current = cell;
      const { raised, glutton } = await this.execute(cell, withChecks, cell);
      // Values that are restored between two checks would force the second to start afresh.
      const canWait = withChecks && !isAlone && !this.waking;
      const isAlive = canWait || (await this.listener.restoreValues());
      const state = raised ? "error" : "ready";
      if (glutton) this.blameForMemory(cell, glutton);
      else if (leftOut && (isAlone || raised)) {
        cell.setState(state, words("left_out", this.named(leftOut)), this.wayTo(leftOut, cell));
      } else cell.setState(state, note);
      if (isAlone || raised) announceOutputs(cell);
      return isAlive && (!raised || cell.data.may_raise);
    } catch (error) {
      this.reportLoss(error instanceof PythonFailure ? error.reason : "crashed", cell, current);
      return false;
    } finally {
      await this.release();
    }
  }

  /** Resets the namespace if anything but `cells` has run, so only visible code is judged. */
  private runOnly(cells: Cell[]): void {
    const wanted = cells.filter((x) => !isUnfinished(x)).map((x) => runOf(x));
    if (same(this.history, wanted.slice(0, this.history.length))) return;
    this.history = [];
    this.startsAfresh = true;
    putToSleep(false);
    for (const cell of this.cells) cell.ranAs = undefined;
  }

  /** Reports that Python failed or was stopped. `running` is the cell it was executing, if any. */
  private reportLoss(reason: PythonFailure["reason"], asked: Cell, running?: Cell): void {
    const isLost = reason === "stopped" || reason === "crashed";
    // A reader who stops the author's code on its way to a widget has found nothing wrong with it.
    const isBlameless = reason === "stopped" && this.waking && !running?.isEdited;
    const blamed = (reason === "crashed" && this.glutton) || (isBlameless ? undefined : running);
    const culprit = this.cells.find((x) => x === blamed); // It may have been removed.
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
    if (!this.hasWorkspace) Object.assign(request, { workspace: config.workspace, undoable: true });
    this.hasWorkspace = true;
    const [basis, codes] = [this.bases.update().of(cell), readersPart(this.cells, cell)];
    // Other code undoes the work of all later cells, even if it is code that they once ran after.
    // The same code only makes new widgets, which the later cells have yet to wire.
    const isOther = data.automatic && cell.code.trim() && !this.bases.holds(cell, cell.ranAs);
    const end = isOther ? undefined : this.cells.indexOf(this.wiredIn(cell)) + 1;
    for (const later of this.cells.slice(this.cells.indexOf(cell) + 1, end))
      later.ranAs = undefined;
    noteStart(cell);
    const { waking } = this;
    const isHeld = Boolean(waking || (cell !== asked && cell.box?.querySelector("[data-widget]")));
    if (isHeld) this.held.add(cell);
    if (isHeld && cell.box) this.listener.keepValues(cell.box);
    cell.setState("running", waking === cell ? say("running") : "");
    area?.clear(isHeld);
    let lackedMemory = false;
    try {
      const reply = await send(this.python, request, this.cells, {
        box: cell.box ?? asked.box ?? one(document, ".cell-tools"),
        output: (output) => {
          lackedMemory ||= "hint" in output && output.hint === "memory" && !data.may_raise;
          this.show(output, cell);
        },
        slow: (isAsking) => {
          if (waking && !isAsking) return;
          cell.setState("running", isAsking ? "" : say("running"));
          this.listener.changed();
          if (isAsking || !isHeld) void area?.draw();
        },
      });
      cell.ranAs = basis;
      if (lackedMemory) this.glutton ??= cell;
      if (!lackedMemory || this.glutton !== cell) noteEnd(cell);
      if (!lackedMemory && this.glutton === cell) this.glutton = undefined;
      if (request.checks) this.listener.checked(cell, reply.share, codes);
      if (!isHeld) await area?.draw();
      cell.setState(this.wanted.has(cell) ? "running" : reply.raised ? "error" : "ready");
      return { raised: reply.raised, glutton: lackedMemory ? this.glutton : undefined };
    } finally {
      if (!isHeld) {
        cell.shownFor = basis;
        void area?.draw();
      }
    }
  }

  private forgetRuns(): void {
    this.hasWorkspace = false;
    this.history = [];
    this.stage = null;
    this.glutton = undefined;
    putToSleep(true);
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
