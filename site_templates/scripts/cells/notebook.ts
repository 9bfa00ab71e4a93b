// All of a lesson's cells, the author's and the reader's, kept in sync with storage.

import type { Sheet } from "../messages";
import { all, onAction, one } from "../page/dom";
import { TabMemory } from "../page/tab-memory";
import type { Progress } from "../progress/progress";
import type { Manifest } from "../python/client";
import type { Edit } from "../questions/edits";
import { readersPart } from "./basis";
import { Cell, type Listener } from "./cell";
import { config, words } from "./config";
import { Edits } from "./edits";
import { Runner } from "./runner";
import { idOf } from "./widgets/touches";
import { Touching } from "./widgets/touching";

/** How far an added cell is from the reader's next. Halving alone runs out of digits at 50 cells. */
const STEP = 2 ** -10;

/** The author's cells, each with its element unless it is hidden. */
export function asPublished() {
  const boxes = new Map(all(document, "[data-cell]").map((box) => [box.dataset.cell, box]));
  return config.cells.map((data) => ({ data, code: data.code, box: boxes.get(data.key) ?? null }));
}

export class Notebook {
  readonly cells: Cell[];
  readonly runner: Runner;
  private authors: Cell[];
  private edits: Edits;
  private runAll = one(document, ".cell-tools [data-action=run-all]");
  private offers = new Map<string, HTMLElement>();
  private listener: Listener = {
    edited: (cell) => this.save(cell),
    approached: () => this.runner.warmUp(),
    run: (cell) => this.runner.run([cell]),
    stop: () => this.runner.stop(),
    addBelow: (cell) => this.addBelow(cell),
    remove: (cell) => this.remove(cell),
    erased: (cell) => new TabMemory("erased", this.edits.idOf(cell)),
  };

  constructor(
    manifest: Manifest,
    progress: Progress,
    private sheet: Sheet,
  ) {
    this.edits = new Edits(progress, sheet);
    this.authors = asPublished().map(({ data, box }, i) => new Cell(data, i, box, this.listener));
    this.cells = [...this.authors];
    this.runner = new Runner(manifest, this.cells, {
      changed: () => {
        this.refresh();
        touching.keepPlaying();
      },
      checked: ({ data }, share, codes) => this.edits.noteVerdict(data.id, share, codes),
      keepValues: (box) => touching.keepValues(box),
      restoreValues: () => touching.restoreValues(),
    });
    const bases = this.runner.bases.update();
    for (const cell of this.cells) cell.shownFor = bases.of(cell);
    const holding = (widget: Element) => this.cells.find((cell) => cell.box?.contains(widget));
    const touching = new Touching({
      wake: async (widget) => this.runner.wake(holding(widget), Boolean(idOf(widget))),
      touch: (widget, touch) => this.runner.touch(holding(widget), touch),
      inTurn: (job) => this.runner.inTurn(job),
    });
    onAction(one(document, ".cell-tools"), "run-all", () => {
      if (this.runner.isBusy) this.runner.stop();
      else this.runner.run(this.cells.filter((cell) => cell.data.automatic));
    });
    progress.watch(() => this.readStorage());
    this.refresh();
  }

  private refresh(): void {
    const bases = this.runner.bases.update();
    for (const cell of this.cells) cell.refresh(!bases.holds(cell, cell.shownFor));
    const text = words(this.runner.isBusy ? "stop" : "run_all");
    if (this.runAll.textContent !== text) this.runAll.textContent = text;
  }

  private save(cell: Cell): void {
    this.edits.save(cell); // The other cells are refreshed when storage answers.
    cell.refresh(!this.runner.bases.holds(cell, cell.shownFor));
  }

  private readStorage(): void {
    const { edits, own, loose } = this.edits.placed();
    for (const cell of this.cells.filter((x) => x.isOwn)) {
      if (!own.some(({ name }) => name === cell.data.key)) this.takeOut(cell);
    }
    for (const { name, place, position, code } of own) {
      const cell = this.cells.find(({ data }) => data.key === name);
      (cell ?? this.insert(name, place + (position % 1 || 0.5))).show(code);
    }
    const inUse = edits.map((own) => own[0]);
    for (const [place, cell] of this.authors.entries()) {
      cell.show((!cell.data.is_locked && inUse[place] ? inUse[place] : cell.data).code);
    }
    const changed = inUse.filter((x) => x && x.original !== this.authors[x.place]?.data.key);
    this.showOffers([...(changed as Edit[]), ...loose], loose);
    const stored = [...inUse, ...own].filter((x) => x !== undefined);
    const edited = this.cells.filter((x) => x.isEdited);
    for (const cell of this.authors.filter(({ data }) => data.checks)) {
      const lastEdited = Math.max(...stored.map((x) => (x.place <= cell.position ? x.time : 0)));
      const isSolved = this.edits.review(cell.data.id, readersPart(edited, cell), lastEdited);
      cell.box?.toggleAttribute("data-solved", isSolved);
    }
    this.refresh();
  }

  /**
   * Offers the author's newer code beside each edit. A `loose` edit, whose cell is gone, is itself
   * offered near its old position.
   */
  private showOffers(edits: Edit[], loose: Edit[]): void {
    const wanted = edits.filter(({ language }) => language === this.sheet.language);
    for (const [name, offer] of this.offers) {
      if (!wanted.some((x) => x.name === name) && this.offers.delete(name)) offer.remove();
    }
    for (const edit of wanted.filter(({ name }) => !this.offers.has(name))) {
      const editable = this.authors.filter((x) => x.box?.querySelector("[data-action=edit]"));
      const cell = editable.findLast((x) => x.position <= edit.place) ?? editable[0];
      if (!cell) continue;
      const offer = loose.includes(edit)
        ? cell.offer("changed", edit.code, () => this.edits.forget(edit))
        : cell.offer("newer", cell.data.code, (isTaken) => isTaken || this.edits.save(cell, true));
      this.offers.set(edit.name, offer);
    }
  }

  private addBelow(above: Cell): void {
    const below = this.cells[this.cells.indexOf(above) + 1];
    const [from, to] = [above.position, below?.position ?? this.authors.length];
    const step = Math.min((to - from) / 2, above.isOwn || below?.isOwn ? STEP : 1);
    const cell = this.insert(
      `cell/${this.sheet.slug}/own-${Math.random().toString(36).slice(2, 10)}`,
      above.isOwn ? from + step : to - step,
    );
    this.save(cell);
    void cell.edit();
  }

  private insert(key: string, position: number): Cell {
    const blank = one<HTMLTemplateElement>(document, "#tl-new-cell").content;
    const box = document.importNode(one(blank, ".cell"), true);
    box.dataset.cell = key;
    const data = { key, id: "", code: "", checks: null, automatic: true, may_raise: false };
    const cell = new Cell({ ...data, is_locked: false }, position, box, this.listener);
    const before = this.cells.filter((other) => other.position <= position);
    (before.findLast((other) => other.box)?.box ?? one(document, ".cell-tools")).after(box);
    this.cells.splice(before.length, 0, cell);
    return cell;
  }

  private remove(cell: Cell): void {
    if (cell.code.trim() && !confirm(words("confirm_remove"))) return;
    const above = this.cells[this.cells.indexOf(cell) - 1]?.box;
    above?.querySelector<HTMLElement>("[data-action=add]")?.focus();
    this.takeOut(cell);
    this.edits.forget({ name: cell.data.key });
  }

  private takeOut(cell: Cell): void {
    this.cells.splice(this.cells.indexOf(cell), 1);
    cell.box?.remove();
    if (cell.isBusy) this.runner.stop();
  }
}
