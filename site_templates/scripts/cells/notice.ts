// A sentence among a cell's outputs that comes from the page, and not from the code.

import { html } from "../results/markup";

export const remark = (words: string) => html`<p class="output-remark">${words}</p>`;
