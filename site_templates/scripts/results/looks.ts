// What tells marks apart: a colour, and with it a fill pattern, a dash and a dot shape.

import type { Tone } from "../messages";
import { html, type Markup } from "./markup";

export type Look = { tone: Tone | "ink"; variant: number };

/** The colours of a standalone file. On a page, charts.css replaces them with the theme's. */
export const COLORS = {
  blue: "#1d5fc2",
  orange: "#b4530a",
  green: "#1a7a4c",
  purple: "#7a45c0",
  red: "#c22f3d",
  grey: "#5f6670",
  teal: "#08707f",
  pink: "#b0307f",
  ink: "#1f2328",
};
export const TONES: Tone[] = ["blue", "orange", "green", "purple", "red", "grey", "teal", "pink"];

/** A pattern, dash and dot for each tone, then four more for tones that a chart uses twice. */
const VARIANTS = [
  { tile: "", turn: 0, dash: "none", dot: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0" },
  { tile: "M3 0v6", turn: 45, dash: "7 4", dot: "M-3-3h6v6h-6z" },
  { tile: "M3 3h.01", turn: 45, dash: ".1 4.5", dot: "M0-4.2 4 3h-8z" },
  { tile: "M3 0v6M0 3h6", turn: 45, dash: "9 4.5 .1 4.5", dot: "M0-4.2 4.2 0 0 4.2-4.2 0z" },
  { tile: "M3 0v6", turn: -45, dash: "14 5", dot: "M0 4.2 4-3h-8z" },
  { tile: "M3 0v6", turn: 0, dash: "2.5 4.5", dot: "M-3-3 3 3M-3 3 3-3" },
  { tile: "M0 3h6", turn: 0, dash: "9 4 .1 4 .1 4", dot: "M-4 0h8M0-4v8" },
  { tile: "M3 0v6M0 3h6", turn: 0, dash: "14 4 4 4", dot: "M-3-4 4.2 0-3 4z" },
  { tile: "M0 4.5 3 1.5 6 4.5", turn: 0, dash: ".1 4 .1 9", dot: "M3-4-4.2 0 3 4z" },
  { tile: "M2 3h2", turn: -45, dash: "4 4 4 10", dot: "M-3.5-3.5h7l-7 7h7z" },
  { tile: "M1.5 1.5h3v3h-3z", turn: 0, dash: "22 6", dot: "M-1.5-4.5h3v9h-3z" },
  { tile: "M0 4.5 3 1.5 6 4.5", turn: 90, dash: "9 4 9 4 .1 4", dot: "M-4.5-1.5h9v3h-9z" },
] as const;

const RULE_DASHES = ["5 4", "1.5 2.5", "11 3 2 3", "16 4", "2 2 2 7", "7 3 2 3 2 3"];

export const variantOf = (look: Look) => VARIANTS[look.variant % VARIANTS.length] ?? VARIANTS[0];

export const ruleDash = ({ variant }: Look): string =>
  RULE_DASHES[variant] ?? `${variant * 3} 3 4 3`;

/** The look for a tone that the chart has already used `uses` times. */
export const toneLook = (tone: Tone, uses = 0): Look => ({
  tone,
  variant: TONES.indexOf(tone) + uses * TONES.length + Math.floor(uses / 2),
});

/** Attributes that set `currentColor`. */
export const paint = ({ tone }: Look): Markup =>
  html`class="paint-${tone}" color="${COLORS[tone]}"`;

/** Fills shapes with the look's pattern: `sheer` lets the marks behind show through. */
export function filled(look: Look, id: string, shapes: Markup, sheer = false): Markup {
  const { tile, turn } = variantOf(look);
  if (!tile) return html`<g fill="currentColor" fill-opacity="${sheer ? 0.3 : 1}">${shapes}</g>`;
  const weight = tile.endsWith(".01") ? 2.2 : tile.length > 6 ? 0.8 : 1.3;
  const pattern = `${id}-fill`.replace(/[^\w-]/g, (character) => `_${character.charCodeAt(0)}`);
  return html`
    <pattern id="${pattern}" width="6" height="6" patternUnits="userSpaceOnUse"
      patternTransform="rotate(${turn}) scale(.85)" shape-rendering="auto">
      <path d="${tile}" fill="none" stroke="currentColor" stroke-width="${weight}"
        stroke-dasharray="none" stroke-linecap="round" opacity="${sheer ? 0.5 : 0.4}"/>
    </pattern>
    <g fill="currentColor" fill-opacity="${sheer ? 0.08 : 0.33}" stroke="none">${shapes}</g>
    <g fill="url(#${pattern})">${shapes}</g>`;
}
