import type { Context, ReadoutData } from "../../messages";
import { isText, nameLabel, nameText, plainLabel, shown, valueLabel } from "../context";
import { csvCell } from "../csv";
import type { Kind } from "../kind";
import { swatch } from "../legend";
import { html } from "../markup";

export const readout: Kind<ReadoutData> = {
  draw(item, context) {
    const { name, value, note } = item;
    const words = reading(item, context);
    const content = shown(words);
    const isSentence = isText(value) && words.text.length > 24;
    const attributes = html`class="readout-value${isText(value) && " result-words"}"
      data-value="${String(value ?? "")}"`;
    const output = context.live
      ? html`<output name="${name}" ${attributes} aria-live="off">${content}</output>`
      : html`<span ${attributes}>${content}</span>`;
    const remark =
      note && html` <span class="readout-note">${shown(nameLabel(note, context))}</span>`;
    return html`<div class="readout${isSentence && " readout-sentence"}" data-part="${name}">
      <dt>${swatch(name, context)}${shown(nameLabel(name, context))}</dt>
      <dd style="--length:${item.text.length}">${output}${remark}</dd>
    </div>`;
  },

  csv({ name, value, note }, context) {
    const remark = note ? [nameText(note, context)] : [];
    return [[[nameText(name, context), csvCell(value, context), ...remark]]];
  },

  announce(item, context) {
    const note = item.note ? ` (${nameText(item.note, context)})` : "";
    return `${nameText(item.name, context)}: ${reading(item, context).text}${note}`;
  },
};

const reading = ({ value, text }: ReadoutData, context: Context) =>
  isText(value) ? valueLabel(value, context) : plainLabel(text);
