// The page's colours and font, for a chart.

export const DARK = matchMedia("(prefers-color-scheme: dark)");

export type Theme = ReturnType<typeof themeOf>;

/** `release` frees a drawing that another has replaced, and `remove` one whose element has gone. */
export type Drawn = { release(): void; remove(): void };

/** Whether a chart's background is given, and does not let the page show through. */
export const isColour = (background?: string) =>
  Boolean(background) && !/^(?:transparent|rgba\(.*,\s*0?\.?0*\s*\))$/.test(String(background));

export function themeOf(chart: HTMLElement) {
  const style = getComputedStyle(chart);
  const token = (name: string) => style.getPropertyValue(`--${name}`).trim();
  return {
    isDark: DARK.matches,
    width: chart.clientWidth,
    font: style.fontFamily,
    paper: token("paper"),
    ink: token("ink"),
    line: token("line"),
    edge: token("edge"),
  };
}
