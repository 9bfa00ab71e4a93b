// Copies a link, and downloads CSV or SVG files, always for the settings that are on screen.

import type { Scalar } from "../messages";
import { say } from "../page/config";
import { download, onAction, toast } from "../page/dom";
import { toCsv, toSvg } from "../results";
import { phrase } from "../results/context";
import { linkTo } from "./address";
import type { Runs, Setup } from "./runs";

export class Sharing {
  /** A download that waits for the answer to the present settings. */
  private waiting?: () => void;

  /** `settle` reads the fields, and returns whether all of them are valid. */
  constructor(
    private setup: Setup,
    private runs: Runs,
    private settle: () => boolean,
  ) {
    const { form } = setup;
    onAction(form, "copy-link", () => this.isShareable() && this.copyLink());
    onAction(form, "download-csv", () => this.save(() => this.downloadCsv()));
    form.addEventListener("click", ({ target }) => {
      const chart = (target as Element).closest("button")?.dataset.downloadChart;
      if (chart !== undefined) this.save(() => this.downloadChart(chart));
    });
  }

  settingsChanged(): void {
    this.waiting = undefined;
  }

  runEnded(): void {
    const { waiting } = this;
    this.waiting = undefined;
    if (waiting) this.save(waiting);
  }

  private isShareable(): boolean {
    const isValid = this.settle();
    if (!isValid) toast(say("not_shared"));
    return isValid;
  }

  private save(download: () => void): void {
    if (!this.isShareable()) return;
    const { view } = this.setup;
    if (!view.hasItems) this.runs.demand();
    const { isWaiting } = this.runs.status;
    if (view.hasItems && view.shows(this.runs.values) && !(view.unfinished && isWaiting))
      download();
    else if (isWaiting) this.waiting = download;
    else toast(say("no_results"));
  }

  private async copyLink(): Promise<void> {
    const { config, fields } = this.setup;
    const isWhole = fields
      .with(fields.read())
      .every(
        ([field, value]) =>
          field.inLink(value) !== undefined || `${value}` === `${field.control.default}`,
      );
    try {
      await navigator.clipboard.writeText(linkTo(config.key));
      toast(say(isWhole ? "copied" : "copied_in_part"));
    } catch {
      toast(say("not_copied"));
    }
  }

  private downloadCsv(): void {
    const { config, fields, view } = this.setup;
    const settings = fields
      .with(view.values)
      .map(([field, value]): [string, Scalar] => [
        field.control.name,
        typeof value === "number" || typeof value === "boolean" ? value : field.format(value),
      ]);
    if (view.unfinished)
      settings.push([phrase("input_run_progress", config.context), view.unfinished]);
    download(`${config.key}.csv`, "text/csv", toCsv(settings, view.items, config.context));
  }

  private downloadChart(name: string): void {
    const { config, view } = this.setup;
    const chart = view.items.find((item) => item.name === name);
    if (chart) download(`${config.key}-${name}.svg`, "image/svg+xml", toSvg(chart, config.context));
  }
}
