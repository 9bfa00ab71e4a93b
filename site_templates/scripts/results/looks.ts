// What tells marks apart: a colour, and with it a fill, a dash and a dot shape.

import type { Tone } from "../messages";
import { html, type Markup } from "./markup";

/** `variant` chooses the dash and the dot. `fill` chooses the fill, which else follows the tone. */
export type Look = { tone: Tone | "ink"; variant: number; fill?: number };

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

/** A dash and dot for each tone, then four more for tones that a chart uses twice. */
const VARIANTS = [
  { dash: "none", dot: "M-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0" },
  { dash: "7 4", dot: "M-3-3h6v6h-6z" },
  { dash: ".1 4.5", dot: "M0-4.2 4 3h-8z" },
  { dash: "9 4.5 .1 4.5", dot: "M0-4.2 4.2 0 0 4.2-4.2 0z" },
  { dash: "14 5", dot: "M0 4.2 4-3h-8z" },
  { dash: "2.5 4.5", dot: "M-3-3 3 3M-3 3 3-3" },
  { dash: "9 4 .1 4 .1 4", dot: "M-4 0h8M0-4v8" },
  { dash: "14 4 4 4", dot: "M-3-4 4.2 0-3 4z" },
  { dash: ".1 4 .1 9", dot: "M3-4-4.2 0 3 4z" },
  { dash: "4 4 4 10", dot: "M-3.5-3.5h7l-7 7h7z" },
  { dash: "22 6", dot: "M-1.5-4.5h3v9h-3z" },
  { dash: "9 4 9 4 .1 4", dot: "M-4.5-1.5h9v3h-9z" },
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

/** Half-tone, outlined and solid come first. Only a fourth series needs a texture. */
const FILLS = [
  { opacity: 0.45, sheer: 0.2 },
  { opacity: 0.1, sheer: 0.05 },
  { opacity: 0.88, sheer: 0.38 },
  { tile: "M4 4h.01", turn: 45 },
  { tile: "M4 0v8", turn: 45 },
  { tile: "M0 4h8", turn: 0 },
  { tile: "M4 0v8", turn: -45 },
  { tile: "M4 0v8", turn: 0 },
  { tile: "M4 0v8M0 4h8", turn: 45 },
  { tile: "M4 0v8M0 4h8", turn: 0 },
  { tile: "M0 5.5 4 2.5 8 5.5", turn: 0 },
  { tile: "M2.5 4h3", turn: -45 },
];

const SOLID = 2;

/** The first two colours keep their fills in every chart: blue is solid, and orange outlined. */
const OWN_FILLS: Partial<Record<Look["tone"], number>> = { blue: SOLID, orange: 1 };

/** A different fill for each of the tones of one chart's areas. */
export function fillsFor(tones: Look["tone"][]): number[] {
  const own = tones.map((tone, i) => (tones.indexOf(tone) === i ? OWN_FILLS[tone] : undefined));
  const free = [...tones.keys()].filter((fill) => !own.includes(fill));
  // The solid fill goes first, so that a stack gets lighter from its base to its top.
  free.sort((a, b) => +(b === SOLID) - +(a === SOLID));
  return own.map((fill) => fill ?? free.shift() ?? 0);
}

/** Fills shapes as the look says: `sheer` lets the marks behind show through. */
export function filled(look: Look, id: string, shapes: Markup, sheer = false): Markup {
  const fill = FILLS[(look.fill ?? OWN_FILLS[look.tone] ?? 0) % FILLS.length];
  const opacity = sheer ? (fill?.sheer ?? 0.05) : (fill?.opacity ?? 0.2);
  const tinted = html`<g fill="currentColor" fill-opacity="${opacity}">${shapes}</g>`;
  if (!fill?.tile) return tinted;
  const pattern = `${id}-fill`.replace(/[^\w-]/g, (character) => `_${character.charCodeAt(0)}`);
  return html`
    <pattern id="${pattern}" width="8" height="8" patternUnits="userSpaceOnUse"
      patternTransform="rotate(${fill.turn}) scale(.8)" shape-rendering="auto">
      <path d="${fill.tile}" fill="none" stroke="currentColor" stroke-dasharray="none"
        stroke-width="${fill.tile.endsWith(".01") ? 1.9 : 0.7}" stroke-linecap="round"/>
    </pattern>
    ${tinted}<g fill="url(#${pattern})" stroke="none">${shapes}</g>`;
}
