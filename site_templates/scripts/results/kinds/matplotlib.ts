// A figure that matplotlib drew, with the words and numbers that Python found in it.

import type { Context, MatplotlibData } from "../../messages";
import { nameLabel, nameText, own, phrase, plainLabel, shown } from "../context";
import { csvTable } from "../csv";
import { inSentences } from "../describe";
import type { Kind, Named } from "../kind";
import { rangeSentence } from "../layer";
import { html } from "../markup";

/** The name that pycore/lab/results.py gives a figure that was returned by itself. */
const UNNAMED = "figure";

export const matplotlib: Kind<MatplotlibData> = {
  draw(item, context) {
    const { png, width, height, hasImage } = item.picture;
    const isNamed = item.name !== UNNAMED || own(context.labels, UNNAMED);
    const title = shown(nameLabel(item.name, context));
    return html`<figure class="chart" data-part="${item.name}">
      ${isNamed && html`<figcaption class="result-title">${title}</figcaption>`}
      <img class="chart-marks chart-picture${!hasImage && " chart-invertible"}" width="${width}"
        height="${height}" alt="${describe(item, context)}" src="data:image/png;base64,${png}">
    </figure>`;
  },

  csv: (item, context) => tables(item).map((data) => csvTable(item.name, data.columns(), context)),

  picture: {
    tables,
    file(item, context) {
      const { png, width, height } = item.picture;
      const content = html`<image width="${width}" height="${height}"
        href="data:image/png;base64,${png}"/>`;
      return { about: describe(item, context), width, blocks: [{ content, height }] };
    },
  },
};

function tables({ series }: MatplotlibData) {
  return series.map(({ text, x, y }) => ({
    columns: () => [
      { name: "x", values: x },
      { name: "y", label: plainLabel(text), values: y },
    ],
  }));
}

const describe = (item: Named<MatplotlibData>, context: Context) =>
  inSentences([
    nameText(item.name, context),
    phrase("plot_matplotlib", context),
    ...item.texts,
    ...item.series.map(({ text, y }) => rangeSentence(text, y, context)),
  ]);
