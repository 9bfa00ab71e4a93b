import type { ChecklistData } from "../../messages";
import { nameLabel } from "../context";
import { csvCell } from "../csv";
import type { Kind } from "../kind";
import { html } from "../markup";

/** A checklist draws nothing here. experiment/controls/confirmation.ts shows it in its control. */
export const checklist: Kind<ChecklistData> = {
  draw: () => html``,

  csv({ name, facts, ticks, confirmed }, context) {
    const said = (key: string) => nameLabel(key, context).text;
    const rows = [
      [said(name)],
      ...facts.map(([key, fact]) => [said(key), csvCell(fact, context)]),
      ...ticks.map(({ text, ticked, note }) => [text, ticked, said(note)]),
    ];
    return confirmed ? [rows] : [];
  },
};
