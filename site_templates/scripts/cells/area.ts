// The outputs under one cell, as they arrive.

import type { Item, Output } from "../messages";
import { addStyles, later } from "../page/later";
import { watchOverflow } from "../page/reading";
import { html, Markup } from "../results/markup";
import type { RichOutput } from "../rich-output";
import { config, words } from "./config";
import { isRich, shown } from "./outputs";
import { sealed } from "./sealed";

let drawings = 0;

export class Area {
  private outputs: Output[] = [];
  /** How many of `outputs` are already drawn and up to date. */
  private drawn = 0;
  private drawing = Promise.resolve();
  private frame = 0;

  constructor(private element: HTMLElement) {}

  get isEmpty(): boolean {
    return !this.element.firstElementChild;
  }

  /** The old outputs stay on screen until the next draw, so a quick run does not flicker. */
  clear(): void {
    this.outputs = [];
    this.drawn = 0;
  }

  add(output: Output): void {
    if (isOnlyGlued(output)) return;
    const last = this.outputs.at(-1);
    if (output.output_type === "clear") this.clear();
    else if ("text" in output && last && "text" in last && last.name === output.name) {
      last.text += output.text;
      this.drawn = Math.min(this.drawn, this.outputs.length - 1);
    } else this.outputs.push(output);
    this.frame ||= requestAnimationFrame(() => this.draw());
  }

  draw(): Promise<void> {
    cancelAnimationFrame(this.frame);
    this.frame = 0;
    this.drawing = this.drawing.then(() => this.catchUp());
    return this.drawing;
  }

  private async catchUp(): Promise<void> {
    // If the rich-output script fails to load, each output is shown in its plain form.
    const rich = this.outputs.some(isRich) ? await richOutput() : undefined;
    const added = this.outputs.slice(this.drawn).map((output) => asHtml(output, rich));
    for (const old of [...this.element.children].slice(this.drawn)) old.remove();
    this.element.insertAdjacentHTML("beforeend", added.map((x) => `<div>${x}</div>`).join(""));
    this.drawn = this.outputs.length;
    if (added.some((x) => x.includes('class="katex'))) addStyles("math");
    this.describePictures();
    watchOverflow(this.element);
  }

  /** Applies the author's alt texts: either one for all images, or one for each. */
  private describePictures(): void {
    const alts: string[] = JSON.parse(this.element.dataset.alts ?? "[]");
    this.element.querySelectorAll<HTMLImageElement>(":scope > div > img").forEach((image, n) => {
      image.alt = alts[alts.length === 1 ? 0 : n] || image.alt;
    });
  }
}

const isOnlyGlued = (output: Output) =>
  "metadata" in output && (output.metadata.scrapbook as { mime_prefix?: string })?.mime_prefix;

const richOutput = () => later<RichOutput>("rich-output").catch(() => undefined);

function asHtml(output: Output, rich?: RichOutput): string {
  const form = shown(output, words, rich?.forms(config.macros));
  if ("html" in form) return form.html;
  const data = "data" in output ? output.data : {};
  if ("result" in form) {
    const context = { ...config.context, id: `tl-cell-result-${++drawings}` };
    return `<div class="result">${rich?.draw(data[form.result] as Item[], context) ?? ""}</div>`;
  }
  const content = String(data[form.image]);
  const encoded = form.image.includes("svg")
    ? `,${encodeURIComponent(content)}`
    : `;base64,${content}`;
  const attributes = Object.entries(form.attributes).map(
    ([name, value]) => html` ${new Markup(name)}="${value}"`,
  );
  return html`<img src="${sealed(`data:${form.image}${encoded}`)}"${attributes}>`.source;
}
