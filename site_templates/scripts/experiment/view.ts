// The results on the page.

import morphdom from "morphdom";
import type { ExperimentConfig, Item } from "../messages";
import { one } from "../page/dom";
import { renderResult } from "../results";
import type { Values } from "./controls/field";
import { areSame } from "./fields";

/** The tag of an element that a control places over a result. Redrawing does not remove it. */
export const OVERLAY = "tl-overlay";

export class View {
  items: Item[];
  /** False while the page holds a large result's drawing but not its data. */
  hasItems: boolean;
  isFromOldCode = false;
  /** How far the run had come, if the results are not its last ones. */
  unfinished?: string;

  /** `values` are the settings that the results belong to. */
  constructor(
    private form: HTMLFormElement,
    private config: ExperimentConfig,
    public values: Values,
    private onRedraw: () => void,
  ) {
    this.items = config.items ?? [];
    this.hasItems = config.items !== null;
  }

  shows(values: Values | null): boolean {
    return !this.isFromOldCode && areSame(values, this.values);
  }

  show(items: Item[], values: Values, unfinished?: string): void {
    this.unfinished = unfinished;
    this.items = items;
    this.hasItems = true;
    this.isFromOldCode = false;
    this.values = values;
    const { lead, rest } = renderResult(items, this.config.context);
    redraw(one(this.form, ".stage > .result-lead"), lead);
    redraw(one(this.form, ".bench > .result-rest"), rest);
    this.onRedraw();
  }
}

/** Changes only what differs, which is quick and leaves focus and open fold-outs alone. */
function redraw(area: HTMLElement, html: string): void {
  morphdom(area, `<div>${html}</div>`, {
    childrenOnly: true,
    getNodeKey: () => undefined,
    onBeforeNodeDiscarded: (node) => (node as Element).localName !== OVERLAY,
    onBeforeElUpdated(shown, wanted) {
      if (shown.hasAttribute("open")) wanted.setAttribute("open", "");
      return !shown.isEqualNode(wanted);
    },
  });
}
