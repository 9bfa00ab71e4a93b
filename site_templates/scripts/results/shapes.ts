// The shapes of a chart, in a box of any size. Places are fractions from its left and bottom.

import { filled, type Look, ruleDash, variantOf } from "./looks";
import { html, Markup } from "./markup";
import { clamp, hundredths, percent } from "./numbers";
import { MANY, onePerCell, outline, type Place } from "./thinning";

export type { Place };
export type Span = [number, number];

/** The coordinate space of paths. A box of this size in pixels needs no stretching. */
export const [WIDTH, HEIGHT] = [600, 300];

export const CENTRE: Place = [0.5, 0.5];

export const inView = (fraction: number): boolean => fraction > -1e-9 && fraction < 1 + 1e-9;

export const visible = (runs: Place[][]): Place[] =>
  (runs.length === 1 ? (runs[0] ?? []) : runs.flat()).filter((x) => inView(x[0]) && inView(x[1]));

/** Draws bars, each over the span `within` of its cell. `crowd` is how many are side by side. */
export function bars(
  look: Look,
  id: string,
  placed: { cell: Span; ends: Span }[],
  within: Span,
  crowd: number,
  sheer = false,
): Markup {
  const arrows: (Markup | false)[] = [];
  const rectangles = placed.map(({ cell, ends }) => {
    const [left, right] = cell.map((end) => clamp(end, -1, 2)) as Span;
    const [from, to] = within.map((part) => left + (right - left) * part) as Span;
    arrows.push(overflow((from + to) / 2, ends));
    return rectangle([from, to], ends);
  });
  return html`<g stroke="currentColor" stroke-width="${crowd > 24 ? 0.5 : 1}">
    ${filled(look, id, html`${rectangles}`, sheer)}
  </g>${arrows}`;
}

export function rectangle(xs: Span, ys: Span): Markup | null {
  const [left, right] = inBox(xs);
  const [bottom, top] = inBox(ys);
  if (!(right > left && top > bottom)) return null;
  return html`<rect x="${percent(left)}" y="${percent(1 - top)}"
    width="${percent(right - left)}" height="${percent(top - bottom)}"/>`;
}

const inBox = ([a, b]: Span): Span => [edge(Math.min(a, b)), edge(Math.max(a, b))];

/** Rounded as `percent` will, so that neighbouring rectangles meet exactly. */
const edge = (fraction: number) => hundredths(clamp(fraction, 0, 1) * 100) / 100;

/** An arrowhead on a bar that goes on past the top or bottom of the box. */
function overflow(x: number, [base, tip]: Span): Markup | false {
  if (!inView(x) || inView(tip) || (tip > 1 ? base > 1 : base <= 0)) return false;
  return html`<svg x="${percent(x)}" y="${tip > 1 ? 0 : "100%"}" overflow="visible">
    <path d="${tip > 1 ? "M-4-2h8l-4-5z" : "M-4 1h8l-4 5z"}" fill="currentColor"/>
  </svg>`;
}

/** A line through each run of two or more places. */
export function curve(look: Look, runs: Place[][], width = 2): Markup {
  const path = pathThrough(runs.filter((run) => run.length > 1));
  const stroke = html`stroke-width="${width}" stroke-dasharray="${variantOf(look).dash}"
    stroke-linecap="round" stroke-linejoin="round"`;
  return stretched(path, stroke);
}

/** Fills each ring of places. */
export const area = (rings: Place[][], opacity: number): Markup =>
  clipped(html`<svg viewBox="0 0 ${WIDTH} ${HEIGHT}" preserveAspectRatio="none">
    <path d="${new Markup(pathThrough(rings))}" fill="currentColor" opacity="${opacity}"/>
  </svg>`);

/** Clips shapes at the edges of the box. */
export const clipped = (shapes: Markup): Markup => html`<svg>${shapes}</svg>`;

function pathThrough(runs: Place[][]): string {
  const many = runs.reduce((count, run) => count + run.length, 0) > MANY;
  const path = (run: Place[]) =>
    many ? inSteps(outline(run)) : `M${run.map(coordinates).join(" ")}`;
  return runs.map((run) => path(cut(cut(run, 0), 1))).join("");
}

/** Adds a place wherever a run crosses FAR, so that clamping does not turn the part in view. */
function cut(run: Place[], axis: 0 | 1): Place[] {
  if (run.every((place) => Math.abs(place[axis]) <= FAR)) return run;
  return run.flatMap((to, i) => {
    const from = run[i - 1] ?? to;
    const [start, end] = [from[axis], to[axis]];
    const crossed = (start < end ? [-FAR, FAR] : [FAR, -FAR]).filter((x) => start < x !== end < x);
    const crossings = crossed.map((limit): Place => {
      const part = (limit - start) / (end - start);
      const other = (k: 0 | 1) => from[k] + part * (to[k] - from[k]);
      return axis ? [other(0), limit] : [limit, other(1)];
    });
    return [...crossings.filter((place) => place.every(Number.isFinite)), to];
  });
}

/** A compact path for many places: each is a step from the previous one, in whole units. */
function inSteps(places: Place[]): string {
  let [x, y] = [0, 0];
  const written = places.map((place) => {
    const [dx, dy] = [Math.round(fromLeft(place)) - x, Math.round(fromTop(place)) - y];
    [x, y] = [x + dx, y + dy];
    return `${dx},${dy}`;
  });
  return `M${written.join(" ").replace(" ", "l")}`;
}

export function dots(look: Look, places: Place[], id: string, size = 1): Markup {
  if (!places.length) return html``;
  if (places.length > MANY) return specks(look, places);
  return html`<defs><g id="${id}-dot">${dot(look, size)}</g></defs>${places.map(
    ([x, y]) => html`<use href="#${id}-dot" x="${percent(x)}" y="${percent(1 - y)}"/>`,
  )}`;
}

/** Draws one dot. Odd variants are hollow, so that neighbours differ in weight as well as shape. */
function dot(look: Look, size: number): Markup {
  return html`<path d="${variantOf(look).dot}" transform="scale(${size})" fill="currentColor"
    fill-opacity="${look.variant % 2 ? 0.15 : 0.8}" stroke="currentColor"
    stroke-width="${look.variant % 2 ? 1.4 : 0.8}" stroke-linejoin="round"/>`;
}

/** Specks are a crowded chart's dots. They are stroke caps, which stretching does not distort. */
const SPECKS = [
  { path: "h.01", cap: "round", width: 3 },
  { path: "m-.6 0h1.2m-.6-.6v1.2", cap: "butt", width: 5 },
  { path: "h.01", cap: "square", width: 3.5 },
  { path: "m-.7 0h1.4", cap: "butt", width: 6 },
  { path: "m0-.7v1.4", cap: "butt", width: 6 },
  { path: "h.01", cap: "round", width: 5 },
] as const;

export function specks(look: Look, places: Place[], size = 1): Markup {
  const { path, cap, width } = SPECKS[look.variant % SPECKS.length] ?? SPECKS[0];
  const grown = size * (width + 2 * Math.floor(look.variant / SPECKS.length));
  const stroke = html`stroke-width="${grown}" stroke-linecap="${cap}" stroke-opacity=".7"`;
  const rounded = (place: Place) => `${Math.round(fromLeft(place))},${Math.round(fromTop(place))}`;
  const starts = places.length > MANY ? onePerCell(places).map(rounded) : places.map(coordinates);
  return stretched(starts.map((start) => `M${start}${path}`).join(""), stroke);
}

/** A named point: a large dot, set off from whatever lies under it. */
export function pin(look: Look, [x, y]: Place): Markup {
  return html`<svg x="${percent(x)}" y="${percent(1 - y)}" overflow="visible">
    <circle class="chart-halo" r="7" color="#fff" fill="currentColor"/>
    <circle r="7" fill="none" stroke="currentColor"/>${dot(look, 1.05)}
  </svg>`;
}

export function rule(look: Look, at: number, vertical: boolean): Markup {
  const stroke = html`stroke="currentColor" stroke-width="1.4" stroke-dasharray="${ruleDash(look)}"`;
  return html`<line class="chart-halo" ${across(at, vertical)} color="#fff" stroke="currentColor"
    stroke-width="3.4" opacity=".6"/><line ${across(at, vertical)} ${stroke}/>`;
}

/** Attributes for a line from one side of the box to the other. */
export const across = (at: number, vertical = false): Markup =>
  vertical
    ? html`x1="${percent(at)}" x2="${percent(at)}" y2="100%"`
    : html`x2="100%" y1="${percent(1 - at)}" y2="${percent(1 - at)}"`;

/** A path stretched to the box. It is clipped just outside, so that a line on the edge is whole. */
function stretched(path: string, stroke: Markup): Markup {
  return html`<svg x="-.5%" y="-1%" width="101%" height="102%"
    viewBox="-3 -3 ${WIDTH + 6} ${HEIGHT + 6}" preserveAspectRatio="none">
    <path d="${new Markup(path)}" fill="none" stroke="currentColor" ${stroke}
      vector-effect="non-scaling-stroke"/>
  </svg>`;
}

/** Places are clamped here, since browsers drop or stall on a dashed line that runs further. */
const FAR = 200;
const fromLeft = (place: Place) => clamp(place[0], -FAR, FAR) * WIDTH;
const fromTop = (place: Place) => (1 - clamp(place[1], -FAR, FAR)) * HEIGHT;

const coordinates = (place: Place) =>
  `${hundredths(fromLeft(place))},${hundredths(fromTop(place))}`;
