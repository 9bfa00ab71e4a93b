// A grid of images from arrays.

import type { Context, ImageData, ImagesData } from "../../messages";
import { nameLabel, nameText, phrase, plainLabel, shown, valueLabel } from "../context";
import { inSentences } from "../describe";
import type { Kind, Named, Row } from "../kind";
import { html, type Markup } from "../markup";
import { extent, formatNumber } from "../numbers";
import { pngUrl, rampsOver, scaleKey, shaded } from "../shades";
import * as file from "../standalone";

export const images: Kind<ImagesData> = {
  draw(item, context) {
    const drawn = item.images.map((image, i) => {
      const caption = image.name && shown(valueLabel(image.name, context));
      return html`<div data-part="${image.name}">
        <svg class="chart-marks" viewBox="0 0 ${image.width} ${image.height}" aria-hidden="true">
          ${pixels(image, item, `${context.id}-${i}`)}
        </svg>${caption && html`<div>${caption}</div>`}
      </div>`;
    });
    const key = scale(item, context.id);
    return html`<figure class="chart" data-part="${item.name}">
      <figcaption class="result-title">${shown(nameLabel(item.name, context))}</figcaption>
      ${key && html`<div class="chart-head" aria-hidden="true">${key}</div>`}
      <div class="chart-images" role="img" aria-label="${describe(item, context)}"
        style="--columns:${columnsFor(item)};--rows:${Math.ceil(drawn.length / columnsFor(item))}">
        ${drawn}
      </div>
    </figure>`;
  },

  /** Each image row by row. In colour, a pixel takes one cell for each channel. */
  csv: (item, context) =>
    item.images.map((image, i): Row[] => {
      const length = image.values.length / image.height;
      return [
        [nameText(item.name, context), captionOf(image, i, context)],
        ...Array.from({ length: image.height }, (_, y) =>
          image.values.slice(y * length, (y + 1) * length),
        ),
      ];
    }),

  picture: {
    tables({ images }, context) {
      const ends = images.map(({ values }) => extent(values));
      const columns = Object.entries({
        plot_images: images.map((image, i) => captionOf(image, i, context)),
        plot_pixels: images.map(({ width, height }) => `${width} × ${height}`),
        plot_low: ends.map((pair) => pair?.[0] ?? null),
        plot_high: ends.map((pair) => pair?.[1] ?? null),
      }).map(([name, values]) => ({ name, label: plainLabel(phrase(name, context)), values }));
      return [{ columns: () => columns }];
    },

    file(item, context) {
      const width = Math.floor(Math.min(320, 640 / columnsFor(item)));
      const tiles = item.images.map((image, i) => {
        const height = Math.round((width * image.height) / image.width);
        const content = html`<svg width="${width}" height="${height}"
          viewBox="0 0 ${image.width} ${image.height}">${pixels(image, item, `image${i}`)}</svg>`;
        const caption = file.paragraph(captionOf(image, i, context), width, width / 2, "middle");
        return { ...file.stack([{ content, height }, image.name ? caption : undefined], 2), width };
      });
      const grid = file.tiled(tiles, columnsFor(item), 8);
      const key = scale(item, "images");
      const blocks = [key && { content: key, height: 16 }, grid];
      return { about: describe(item, context), width: grid.width, blocks };
    },
  },
};

/** The number of columns: at most eight, or more in a large grid, with rows as even as possible. */
function columnsFor({ images, columns }: ImagesData): number {
  const most = Math.max(8, Math.ceil(Math.sqrt(2 * images.length)));
  return columns ?? Math.ceil(images.length / Math.ceil(images.length / most));
}

const captionOf = ({ name }: ImageData, index: number, context: Context) =>
  name ? valueLabel(name, context).text : String(index + 1);

const ramps = ({ range, center }: ImagesData) => rampsOver(range, center, ["blue", "orange"]);

function scale(item: ImagesData, id: string): Markup | undefined {
  if (item.center === null) return undefined;
  const { width, sample } = scaleKey(ramps(item), 1, `${id}-key`);
  return html`<svg class="chart-key" width="${width}" height="16">${sample}</svg>`;
}

/** Draws one image. Greyscale and colour images look the same in both themes, like photographs. */
export function pixels(image: ImageData, item: ImagesData, id: string): Markup {
  const placed = html`width="100%" height="100%" style="image-rendering:pixelated"`;
  if (item.center !== null) return shaded(image, ramps(item), placed, id);
  const [low, high] = image.range ?? item.range;
  const level = (value: number) => (255 * (value - low)) / (high - low);
  return html`<image href="${pngUrl(image, level)}" ${placed}/>`;
}

function describe(item: Named<ImagesData>, context: Context): string {
  const captions = item.images.filter(({ name }) => name);
  return inSentences([
    nameText(item.name, context),
    `${phrase("plot_images", context)}: ${formatNumber(item.images.length)}`,
    captions.map((image, i) => captionOf(image, i, context)).join(", "),
  ]);
}
