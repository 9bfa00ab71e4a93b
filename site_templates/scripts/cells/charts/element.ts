// Draws a chart when it comes into view, and again when its data, width or colours change.

import { element, one } from "../../page/dom";
import { later } from "../../page/later";
import { words } from "../config";
import { inView } from "../in-view";
import { drawPlotly } from "./plotly";
import type { Drawn, Theme } from "./theme";
import { DARK, needsWhite, themeOf } from "./theme";
import { drawVega } from "./vega";

export class Chart extends HTMLElement {
  private isInView = false;
  /** The specification, width and colours of what is drawn. */
  private shown = "";
  private drawn?: Drawn;
  private drawnBy?: string;
  private turn = Promise.resolve();
  private refresh = () => {
    this.turn = this.turn.then(() => this.draw());
  };
  private resizing = new ResizeObserver(this.refresh);

  connectedCallback(): void {
    inView.observe(this);
    this.resizing.observe(this);
    DARK.addEventListener("change", this.refresh);
  }

  disconnectedCallback(): void {
    inView.unobserve(this);
    this.resizing.disconnect();
    DARK.removeEventListener("change", this.refresh);
    this.drawn?.remove();
    this.shown = "";
  }

  seen(isInView: boolean): void {
    this.isInView = isInView;
    this.refresh();
  }

  redrawAs(fresh: HTMLElement): void {
    if (one(fresh, "script").textContent === one(this, "script").textContent) return;
    for (const { name, value } of fresh.attributes) this.setAttribute(name, value);
    const stage = one(this, ".chart-stage");
    for (const part of [...this.children].filter((x) => x !== stage)) part.remove();
    this.append(...[...fresh.children].filter((x) => !x.matches(".chart-stage")));
    // Out of view the old drawing stays, and must not be printed.
    if (!this.isInView) delete this.dataset.drawn;
    this.shown = "";
    this.refresh();
  }

  private async draw(): Promise<void> {
    if (!this.isInView) return;
    const source = one(this, "script").textContent;
    const { library = "", language } = this.dataset;
    const wanted = JSON.stringify(themeOf(this)) + source;
    if (wanted === this.shown) return;
    this.shown = wanted;
    this.querySelector(":scope > .output-remark")?.remove();
    try {
      const draw: typeof drawVega = language === "plotly" ? drawPlotly : drawVega;
      const [stage, spec] = [one(this, ".chart-stage"), JSON.parse(source)];
      stage.classList.toggle("on-white", DARK.matches && needsWhite(spec));
      const theme: Theme = themeOf(this, stage);
      // A library can only replace a drawing of its own.
      if (library !== this.drawnBy) {
        this.drawn?.remove();
        stage.replaceChildren();
        [this.drawn, this.drawnBy] = [undefined, library];
      }
      const before = this.drawn;
      this.drawn = await draw(await later(library), stage, spec, theme, language);
      before?.release();
      this.dataset.drawn = theme.isDark ? "dark" : "light";
    } catch (error) {
      this.dataset.drawn = "failed";
      this.append(element("p", "output-remark", words("chart_failed", { reason: String(error) })));
    }
  }
}
