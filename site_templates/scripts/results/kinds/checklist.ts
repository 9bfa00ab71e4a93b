import type { ChecklistData } from "../../messages";
import { nameText } from "../context";
import { csvCell } from "../csv";
import type { Kind } from "../kind";
import { html } from "../markup";

/** A checklist draws nothing here. experiment/controls/confirmation.ts shows it in its control. */
export const checklist: Kind<ChecklistData> = {
  draw: () => html``,

  csv({ name, facts, ticks, confirmed }, context) {
    const rows = [
      [nameText(name, context)],
      ...facts.map(([key, fact]) => [nameText(key, context), csvCell(fact, context)]),
      ...ticks.map(({ text, ticked, note }) => [text, ticked, nameText(note, context)]),
    ];
    return confirmed ? [rows] : [];
  },
};
