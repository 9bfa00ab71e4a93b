// The wrappers that several kinds of output share.

import { html, type Markup } from "../results/markup";

/** A sentence among a cell's outputs that comes from the page, and not from the code. */
export const remark = (words: string) => html`<p class="output-remark">${words}</p>`;

/** HTML that the code made, which scrolls sideways if it is too wide. */
export const richBox = (content: Markup) => html`<div class="output-rich scrolls">${content}</div>`;
