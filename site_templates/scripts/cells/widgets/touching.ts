// Passes what the reader does to widgets on to Python, which it starts if need be.

import type { Touch } from "../../messages";
import { all } from "../../page/dom";
import { changeModels, hasModels, modelOf } from "./models";
import { READERS, revert } from "./reading";
import { forget, idOf, isAhead, unfinished, type Waiting, waiting } from "./touches";

export type Kernel = {
  /** Runs the cells that a widget needs, unless they have run. */
  wake(widget: HTMLElement): Promise<void>;
  /** Runs a widget's callbacks. Resolves to whether Python survived. */
  touch(widget: HTMLElement, touch: Touch): Promise<boolean>;
  inTurn(job: () => Promise<boolean>): Promise<boolean>;
};

const widgetAt = ({ target }: Event) => (target as Element).closest<HTMLElement>("[data-widget]");
const kindOf = (widget: Element) => widget.getAttribute("data-kind") ?? "";
const isUpdate = ({ message }: Waiting) => message.method === "update";

/** A choice is a place among the options that the reader saw. Python may now have others. */
function forPython({ widget, message }: Waiting): Touch["message"] {
  const { index } = (message.state ?? {}) as { index?: number | number[] };
  if (index === undefined) return message;
  // A function's label has its address, which differs from run to run.
  const plain = (labels: string[] = []) => labels.map((x) => x.replace(/ at 0x\w+/g, ""));
  const seen = plain(JSON.parse(widget.dataset.options ?? "[]"));
  const options = plain(modelOf(idOf(widget))?._options_labels);
  const place = (n: number) => (seen[n] === options[n] ? n : options.indexOf(seen[n] ?? ""));
  const found = Array.isArray(index) ? index.map(place) : place(index);
  return { ...message, state: [found].flat().includes(-1) ? {} : { index: found } };
}

export class Touching {
  private isSending = false;
  private sent?: Waiting;
  private moved = new WeakSet<Element>();
  private players = new Set<HTMLElement>();

  constructor(private kernel: Kernel) {
    for (const type of ["input", "change"]) document.addEventListener(type, (x) => this.entered(x));
    // No "change" comes if the reader ends on the value that they started from.
    for (const type of ["focusout", "pointerup"])
      document.addEventListener(type, (x) => this.left(x));
    // A control may have been moved before this script was loaded.
    all(document, "[data-widget]").forEach(revert);
    document.addEventListener("click", (event) => this.clicked(event));
    document.addEventListener("keydown", (event) => {
      const widget = widgetAt(event);
      const isEnter = event.key === "Enter" && !event.isComposing;
      if (!widget || !isEnter || !(event.target instanceof HTMLInputElement)) return;
      event.preventDefault(); // A group of radio buttons is a form, which Enter would submit.
      if (unfinished.has(widget)) this.changed(widget);
      if (kindOf(widget) === "text")
        this.add(widget, { method: "custom", content: { event: "submit" } });
    });
  }

  private entered(event: Event): void {
    const widget = widgetAt(event);
    // A chart in a tab has controls of its own.
    const isOwn = widget === event.target || !widget?.matches(".tabs, .widget-accordion");
    if (!widget || !isOwn) return;
    if (event.type === "input" && widget.hasAttribute("data-lazy")) {
      unfinished.add(widget);
      READERS[kindOf(widget)]?.(widget); // Keeps the readout up to date.
    } else if (event.type === "input" || widget === event.target || unfinished.has(widget)) {
      this.changed(widget);
    }
  }

  private left(event: Event): void {
    const widget = widgetAt(event);
    if (!widget || !unfinished.has(widget)) return;
    if (event.type === "focusout" || kindOf(widget) === "slider") this.changed(widget);
  }

  private clicked(event: Event): void {
    const widget = widgetAt(event);
    if (!widget) return;
    const kind = kindOf(widget);
    const fold = (event.target as Element).closest("summary")?.parentElement;
    if (kind === "button") this.add(widget, { method: "custom", content: { event: "click" } });
    else if (kind === "toggle" || kind === "play") {
      widget.ariaPressed = String(widget.ariaPressed !== "true");
      this.changed(widget);
    } else if (fold?.parentElement === widget) {
      event.preventDefault();
      for (const x of all<HTMLDetailsElement>(widget, ":scope > details"))
        x.open = x === fold && !x.open;
      this.changed(widget);
    }
  }

  private changed(widget: HTMLElement, state = READERS[kindOf(widget)]?.(widget)): void {
    unfinished.delete(widget);
    if (!state) {
      // A number field is being typed in, or was left empty.
      if (widget.matches(":focus-within")) unfinished.add(widget);
      else revert(widget);
      return;
    }
    this.moved.add(widget);
    // Only a widget's latest value is computed, but a click acts on the values that came before it.
    const last = waiting.findLast((x) => x.widget === widget || !isUpdate(x));
    if (last && last !== this.sent && isUpdate(last))
      Object.assign(last.message.state ?? {}, state);
    else this.add(widget, { method: "update", state });
  }

  private add(widget: HTMLElement, message: Touch["message"]): void {
    waiting.push({ widget, message, isQuiet: widget.hasAttribute("data-quiet") });
    if (this.isSending) return;
    this.isSending = true;
    void this.sendAll().finally(() => {
      this.isSending = false;
    });
  }

  private async sendAll(): Promise<void> {
    const due = () => waiting.find((x) => !x.isQuiet || idOf(x.widget));
    for (let next = due(); next; next = due()) {
      const { widget } = next;
      await this.kernel.wake(widget);
      // A quiet touch that came earlier has now woken too, and goes first.
      const first = due();
      const isAlive = first && idOf(first.widget) && first.widget.isConnected;
      if (first && isAlive && (await this.kernel.inTurn(() => this.send(first))))
        this.keepPlaying();
      else if (isAlive || first?.widget === widget) this.giveUp((x) => !x.isQuiet || x === first);
    }
  }

  private giveUp(isLost: (touch: Waiting) => boolean): void {
    for (const { widget } of forget(isLost)) {
      // Writing stays, since the reader could not get it back. The next touch sends it.
      if (!widget.querySelector("textarea")) revert(widget);
    }
  }

  /** Puts a cell's widgets to sleep, and queues the reader's values for those that replace them. */
  keepValues(box: HTMLElement): void {
    for (const widget of all(box, "[data-widget]")) {
      widget.dataset.widget = "";
      const isKept = this.moved.has(widget) && !isAhead(widget) && kindOf(widget) !== "play";
      const state = isKept && READERS[kindOf(widget)]?.(widget);
      if (!state) continue;
      // They go first, in the page's order, since a control may set the options of a later one.
      const place = waiting.findIndex((x) => !x.isQuiet);
      const kept: Waiting = { widget, message: { method: "update", state }, isQuiet: true };
      waiting.splice(place < 0 ? waiting.length : place, 0, kept);
    }
  }

  /** Sends the kept values at once, so it must be called in a turn. */
  async restoreValues(): Promise<boolean> {
    for (const touch of waiting.filter((x) => x.isQuiet && idOf(x.widget))) {
      if (!waiting.includes(touch) || (await this.send(touch))) continue;
      // A value that hangs Python must not be sent again at every run.
      this.giveUp((x) => x === touch);
      return false;
    }
    return true;
  }

  private async send(touch: Waiting): Promise<boolean> {
    const { widget } = touch;
    this.sent = touch;
    const message = forPython(touch);
    const isDone = await this.kernel.touch(widget, { widget: idOf(widget), message });
    if (!isDone) return false;
    forget((x) => x === touch);
    changeModels({ [idOf(widget)]: {} }); // Redraws the control, which was kept as the reader left it.
    return true;
  }

  /** Each step of a Play widget waits for the last one's result, so a slow one skips nothing. */
  keepPlaying(): void {
    if (!hasModels()) return;
    const isOn = (x: Element) => x.isConnected && x.ariaPressed === "true" && idOf(x);
    for (const player of all(document, "[data-kind=play][aria-pressed=true]")) {
      if (this.players.has(player)) continue;
      this.players.add(player);
      const steps = () => JSON.parse(player.dataset.steps ?? "");
      setTimeout(() => {
        this.players.delete(player);
        if (!isOn(player) || waiting.some((x) => x.widget === player)) return;
        const { value, min, max, step, repeat } = steps();
        const next = value + step > max ? min : value + step;
        this.changed(player, { value: next, playing: Boolean(repeat) || next + step <= max });
      }, steps().interval);
    }
  }
}
