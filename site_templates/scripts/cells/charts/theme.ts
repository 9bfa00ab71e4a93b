// The page's colours and font, for a chart.

import type { Spec } from "./described";

export const DARK = matchMedia("(prefers-color-scheme: dark)");

export type Theme = ReturnType<typeof themeOf>;

/** `release` frees a drawing that another has replaced, and `remove` one whose element has gone. */
export type Drawn = { release(): void; remove(): void };

/** Whether a chart's background is given, and does not let the page show through. */
export const isColour = (background?: string) =>
  Boolean(background) && !/^(?:transparent|rgba\(.*,\s*0?\.?0*\s*\))$/.test(String(background));

/** Whether a chart sets colours that only suit a white page: dark marks, or a fill behind text. */
export function needsWhite(spec: Spec): boolean {
  const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
  const isDark = (colour: unknown) => {
    pen.fillStyle = "white"; // It stays if the text is not a colour.
    pen.fillStyle = String(colour);
    const digits = /^#(..)(..)(..)$/.exec(pen.fillStyle)?.slice(1) ?? [];
    const [r = 255, g = 0, b = 0] = digits.map((x) => Number.parseInt(x, 16));
    return 0.3 * r + 0.59 * g + 0.11 * b < 64;
  };
  let found = false;
  JSON.stringify(spec, (key, value) => {
    if (/color$|^(?:fill|stroke)$/i.test(key)) {
      const colours = [value?.value ?? value?.scale?.range ?? value].flat();
      found ||= [...new Set(colours)].some((x) => typeof x === "string" && isDark(x));
    }
    found ||= key === "bgcolor" ? isColour(value) : key === "fill" && Boolean(value?.color);
    return /^(?:template|datasets|values|[xyz]|\w+_bgcolor)$/.test(key) ? undefined : value;
  });
  return found;
}

/** The colours are those of `stage`, which differ from the page's if it is on white. */
export function themeOf(chart: HTMLElement, stage = chart) {
  const style = getComputedStyle(stage);
  const token = (name: string) => style.getPropertyValue(`--${name}`).trim();
  return {
    isDark: DARK.matches && !stage.matches(".on-white"),
    width: chart.clientWidth,
    font: style.fontFamily,
    paper: token("paper"),
    ink: token("ink"),
    line: token("line"),
    edge: token("edge"),
  };
}
