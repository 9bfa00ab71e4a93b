// Draws numbers as shades of a colour. The image is a mask over the colour, so it follows the
// theme. Lightness alone shows a value's size, which works for every kind of colour vision.

import { encode } from "fast-png";
import type { Key } from "./layer";
import { type Look, paint } from "./looks";
import { html, type Markup } from "./markup";
import { clamp } from "./numbers";
import type { Span } from "./shapes";
import { textWidth } from "./text";
import { numberLabels } from "./ticks";

/** A grid of values, row by row. A missing value is null or NaN. */
export type Raster = { width: number; height: number; values: (number | null)[] | Float64Array };

/** A colour that is transparent at the value `from` and at full strength at `to`. */
export type Ramp = { from: number; to: number; tone: Look["tone"] };

/** The zlib level: the build compresses to keep pages small, but a live redraw must be quick. */
const COMPRESSION = typeof document === "undefined" ? 1 : 0;

/** Encodes a raster. `level` maps a value, or NaN for a missing one, to a level from 0 to 255. */
export function pngUrl({ width, height, values }: Raster, level: (value: number) => number) {
  const data = new Uint8ClampedArray(values.length);
  for (let i = 0; i < values.length; i++) data[i] = level(values[i] ?? NaN);
  const channels = data.length / (width * height);
  const bytes = encode({ width, height, data, channels }, { zlib: { level: COMPRESSION } });
  const base64 =
    bytes.toBase64?.() ?? btoa(Array.from(bytes, (x) => String.fromCharCode(x)).join(""));
  return `data:image/png;base64,${base64}`;
}

/** One ramp from low to high, or two that meet at `center` and are equally steep. */
export function rampsOver(
  [low, high]: Span,
  center: number | null,
  [below, above]: [Look["tone"], Look["tone"]],
): Ramp[] {
  if (center === null) return [{ from: low, to: high > low ? high : low + 1, tone: above }];
  const reach = Math.max(high - center, center - low) || 1;
  return [
    { from: center, to: center - reach, tone: below },
    { from: center, to: center + reach, tone: above },
  ];
}

/** Draws a raster in shades. `placed` holds the attributes that position the image in its box. */
export function shaded(raster: Raster, ramps: Ramp[], placed: Markup, id: string): Markup {
  const masked = (part: string | number, tone: Look["tone"], level: (value: number) => number) =>
    html`<mask id="${id}-${part}" maskUnits="userSpaceOnUse">
      <image href="${pngUrl(raster, level)}" preserveAspectRatio="none" ${placed}/>
    </mask><g ${paint({ tone, variant: 0 })} data-shade="">
      <rect width="100%" height="100%" fill="currentColor" mask="url(#${id}-${part})"/>
    </g>`;
  const hasGaps = raster.values.some((value) => Number.isNaN(value ?? NaN));
  return html`${ramps.map(({ from, to, tone }, i) =>
    masked(i, tone, (value) => 255 * ((value - from) / (to - from))),
  )}${hasGaps && masked("gaps", "grey", (value) => (Number.isNaN(value) ? 128 : 0))}`;
}

/** The scale for a legend: its numbers, with a strip of shades between each two. */
export function scaleKey(ramps: Ramp[], strength: number, id: string): Key {
  const strips = ramps.map((ramp) => ({ ...ramp, rises: ramp.to > ramp.from }));
  const stops = [...new Set(ramps.flatMap(({ from, to }) => [from, to]))].sort((a, b) => a - b);
  const texts = stopTexts(stops);
  const length = ramps.length > 1 ? 36 : 64;
  let x = 0;
  const sample = texts.map((text, i) => {
    const width = Math.ceil(textWidth(text) * 11);
    const number = html`<text class="chart-text" x="${x + width / 2}" y="12" font-size="11"
      text-anchor="middle">${text}</text>`;
    const [strip, start] = [strips[i], x + width + 3];
    x = start + (strip ? length + 3 : 0);
    if (!strip) return number;
    return html`${number}<g ${paint({ tone: strip.tone, variant: 0 })} data-shade="">
      <linearGradient id="${id}-${i}">
        <stop stop-color="currentColor" stop-opacity="${strip.rises ? 0 : strength}"/>
        <stop offset="1" stop-color="currentColor" stop-opacity="${strip.rises ? strength : 0}"/>
      </linearGradient>
      <rect x="${start}" y="3.5" width="${length}" height="9" rx="1.5" fill="url(#${id}-${i})"
        stroke="currentColor" stroke-opacity=".3" stroke-width=".6"/>
    </g>`;
  });
  return { width: x, sample: html`${sample}`, alone: true };
}

/** Labels for the stops, rounded to three significant digits of the scale's length. */
function stopTexts(stops: number[]): string[] {
  const unit = Math.floor(Math.log10((stops.at(-1) ?? 1) - (stops[0] ?? 0))) - 2;
  return stops.map((stop) => {
    const digits = Math.floor(Math.log10(Math.abs(stop))) - unit + 1;
    return digits > 0 ? shortNumber(stop, digits) : "0";
  });
}

export const shortNumber = (value: number, digits = 3): string =>
  numberLabels([Number(value.toPrecision(clamp(digits, 1, 14)))], false)[0]?.text ?? "";
