// The outputs under one cell, as they arrive.

import type { Display, Item, Output } from "../messages";
import { all, create } from "../page/dom";
import { addMathStyles, later } from "../page/later";
import { watchOverflow } from "../page/reading";
import { html, Markup } from "../results/markup";
import type { RichOutput } from "../rich-output";
import { config, words } from "./config";
import { isRich, shown } from "./outputs";
import { sealed } from "./sealed";
import { modelOf, watchModels } from "./widgets/models";
import { redraw } from "./widgets/redraw";

let drawings = 0;

export class Area {
  private outputs: Output[] = [];
  /** How many of `outputs` are already drawn and up to date. */
  private drawn = 0;
  /** The ids of the widgets that each drawn output shows, and the outputs to draw again. */
  private widgets = new Map<Output, Set<string>>();
  private outdated = new Set<Output>();
  private isWatching = false;
  private isHeld = false;
  private drawing = Promise.resolve();
  private frame = 0;

  constructor(private element: HTMLElement) {}

  get isEmpty(): boolean {
    return !this.element.firstElementChild;
  }

  /**
   * The old outputs stay on screen until the next draw, so a quick run does not flicker. If the
   * area `isHeld`, they stay until `draw` is called.
   */
  clear(isHeld = this.isHeld): void {
    this.outputs = [];
    this.drawn = 0;
    this.widgets.clear();
    this.isHeld = isHeld;
  }

  add(output: Output): void {
    if (isOnlyGlued(output)) return;
    const last = this.outputs.at(-1);
    if (output.output_type === "clear") this.clear();
    else if ("text" in output && last && "text" in last && last.name === output.name) {
      last.text += output.text;
      this.drawn = Math.min(this.drawn, this.outputs.length - 1);
    } else this.outputs.push(output);
    this.drawSoon();
  }

  /** Replaces the outputs that were shown with the same display id. */
  update(output: Display): void {
    for (const old of this.outputs) {
      if (!("transient" in old) || old.transient?.display_id !== output.transient?.display_id)
        continue;
      this.outdated.add(Object.assign(old, output));
      this.drawSoon();
    }
  }

  draw(): Promise<void> {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.isHeld = false;
    this.drawing = this.drawing.then(() => this.catchUp());
    return this.drawing;
  }

  private drawSoon(): void {
    if (!this.isHeld) this.frame ||= requestAnimationFrame(() => this.draw());
  }

  private async catchUp(): Promise<void> {
    // If the rich-output script fails to load, each output is shown in its plain form.
    const rich = this.outputs.some(isRich) ? await richOutput() : undefined;
    if (this.isHeld) return;
    const children = [...this.element.children];
    for (const [n, output] of this.outputs.slice(0, this.drawn).entries()) {
      const child = children[n];
      if (child && this.outdated.has(output)) redraw(child, this.rendered(output, rich));
    }
    const added = this.outputs.slice(this.drawn).map((output) => this.rendered(output, rich));
    this.replace(children.slice(this.drawn), added, children[this.drawn - 1]);
    this.drawn = this.outputs.length;
    this.outdated.clear();
    this.describePictures();
    watchOverflow(this.element);
  }

  /** Puts `added` in the place of `old`. Widgets are redrawn where they are, as one may be in use. */
  private replace(old: Element[], added: Element[], previous?: Element): void {
    const hasWidgets = (x: Element) => x.firstElementChild?.matches(".widgets");
    const twins = old.filter(hasWidgets).slice(0, added.filter(hasWidgets).length);
    for (const gone of old.filter((x) => !twins.includes(x))) gone.remove();
    for (const fresh of added) {
      const twin = hasWidgets(fresh) ? twins.shift() : undefined;
      if (twin) redraw(twin, fresh);
      else if (previous) previous.after(fresh);
      else this.element.prepend(fresh);
      previous = twin ?? fresh;
    }
  }

  private rendered(output: Output, rich?: RichOutput): Element {
    const used = new Set<string>();
    const { source } = shown(output, {
      say: words,
      rich: rich?.forms(config.macros),
      model: (id) => used.add(id) && modelOf(id),
      widgets: "awake",
      image,
      results(items) {
        const context = { ...config.context, id: `tl-cell-result-${++drawings}` };
        return new Markup(
          `<div class="result">${rich?.draw(items as Item[], context) ?? ""}</div>`,
        );
      },
      needs() {},
      warn() {},
    });
    if (used.size > 0) this.watch(output, used);
    if (source.includes('class="katex')) addMathStyles();
    const template = create("template", {
      innerHTML: `<div>${source}</div>`,
    });
    return template.content.firstElementChild as Element;
  }

  private watch(output: Output, ids: Set<string>): void {
    this.widgets.set(output, ids);
    if (this.isWatching) return;
    this.isWatching = true;
    watchModels((changed) => {
      if (!changed) {
        this.widgets.clear();
        this.outdated.clear();
        for (const x of all(this.element, "[data-widget]")) x.setAttribute("data-widget", "");
      }
      for (const [output, ids] of this.widgets) {
        if (changed?.some((id) => ids.has(id))) this.outdated.add(output);
      }
      if (this.outdated.size > 0) this.drawSoon();
    });
  }

  /** Applies the author's alt texts: either one for all images, or one for each. */
  private describePictures(): void {
    const alts: string[] = JSON.parse(this.element.dataset.alts ?? "[]");
    const pictures = all<HTMLImageElement>(
      this.element,
      'img:not(.output-rich *, .result *, [alt=""])',
    );
    for (const [n, x] of pictures.entries()) x.alt = alts[alts.length === 1 ? 0 : n] || x.alt;
  }
}

export const isUpdate = (output: Output): output is Display =>
  "transient" in output && Boolean(output.transient?.is_update);

const isOnlyGlued = (output: Output) =>
  "metadata" in output && (output.metadata.scrapbook as { mime_prefix?: string })?.mime_prefix;

const richOutput = () => later<RichOutput>("rich-output").catch(() => undefined);

function image(type: string, content: string, given: Record<string, string>): Markup {
  const isText = type.includes("svg") && content.includes("<");
  const encoded = isText ? `,${encodeURIComponent(content)}` : `;base64,${content}`;
  const attributes = Object.entries(given).map(([name, x]) => html` ${new Markup(name)}="${x}"`);
  return html`<img src="${sealed(`data:${type}${encoded}`)}"${attributes}>`;
}
