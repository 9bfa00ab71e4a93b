// Draws a Vega or Vega-Lite chart in the page's colours. Its expressions are interpreted, so none
// becomes a script, and it can fetch nothing.

import { element } from "../../page/dom";
import type { Spec } from "./described";
import { type Drawn, isColour, type Theme } from "./theme";

/** What site_templates/charts/vega.js provides. */
type Vega = Spec;

// A binding's other keys would become attributes of its input, or choose an element of the page.
const BINDING = [
  "input",
  "name",
  "min",
  "max",
  "step",
  "options",
  "labels",
  "debounce",
  "placeholder",
];
const INPUTS = /^(?:range|select|radio|checkbox|text|number|search|color|date)$/;
const NARROWEST = 120;

export async function drawVega(
  vega: Vega,
  stage: HTMLElement,
  given: Spec,
  theme: Theme,
  language?: string,
): Promise<Drawn> {
  const isLite = language === "vega-lite";
  // A chart that chose its background keeps its own colours.
  const config = isColour(given.background ?? given.config?.background) ? {} : themed(theme);
  const spec = isLite ? vega.compile(given, { config }).spec : given;
  const tooltip = new vega.Tooltips({ theme: theme.isDark ? "dark" : "light", formatTooltip }).call;
  const view = new vega.View(
    vega.parse(withPlainBindings(spec), isLite ? {} : config, { ast: true }),
    {
      expr: vega.expressionInterpreter,
      loader: onlyEmbedded(vega.loader()),
      renderer: "canvas",
      hover: true,
      tooltip,
    },
  );
  // A finger does not hover, so a tap shows the tooltip, until the page scrolls.
  view.addEventListener("touchend", (event: TouchEvent, item?: Spec) => {
    tooltip(null, event.changedTouches[0], item, item?.tooltip);
    addEventListener("scroll", () => tooltip(null, event, null, null), { once: true });
  });
  // The old drawing stays until the new one is ready.
  const holder = stage.appendChild(element("div", "chart-unready"));
  try {
    await view.initialize(holder).runAsync();
    const excess = (holder.querySelector("canvas")?.offsetWidth ?? 0) - theme.width;
    const isOneView = !["concat", "hconcat", "vconcat", "facet", "repeat"].some((x) => x in given);
    if (excess > 0 && isOneView && view.width() - excess >= NARROWEST)
      await view.width(view.width() - excess).runAsync();
  } catch (error) {
    holder.remove();
    throw error;
  }
  for (const old of [...stage.children].filter((x) => x !== holder)) old.remove();
  holder.className = "";
  const finalize = () => view.finalize();
  return { release: finalize, remove: finalize };
}

function withPlainBindings(spec: Spec): Spec {
  const plain = (signal: Spec) => {
    if (!signal.bind) return signal;
    const kept = Object.entries(signal.bind).filter(([key]) => BINDING.includes(key));
    return {
      ...signal,
      bind: INPUTS.test(signal.bind.input) ? Object.fromEntries(kept) : undefined,
    };
  };
  return { ...spec, signals: spec.signals?.map(plain), marks: spec.marks?.map(withPlainBindings) };
}

/** Lets a chart use data: URLs, and follow a link that the reader clicks. */
function onlyEmbedded(loader: Spec): Spec {
  loader.sanitize = async (address: string, { context }: Spec = {}) => {
    const isAllowed = (context === "href" ? /^https?:\/\// : /^data:/).test(address);
    if (!isAllowed) throw new Error(`a page cannot load ${address}`);
    return { href: address };
  };
  return loader;
}

/** The usual formatter would fetch the picture that a field named `image` points to. */
function formatTooltip(value: unknown, escaped: (x: unknown) => string): string {
  const text = (x: unknown) => escaped(typeof x === "object" ? JSON.stringify(x) : x);
  if (typeof value !== "object" || !value) return text(value);
  const row = ([key, x]: [string, unknown]) =>
    `<tr><td class="key">${text(key)}</td><td class="value">${text(x)}</td></tr>`;
  return `<table>${Object.entries(value).map(row).join("")}</table>`;
}

function themed({ font, paper, ink, line, edge }: Theme): Spec {
  const words = { labelColor: ink, titleColor: ink };
  return {
    font,
    background: paper,
    view: { stroke: line },
    title: { color: ink, subtitleColor: ink },
    axis: { ...words, gridColor: line, domainColor: edge, tickColor: edge },
    legend: words,
    header: words,
    text: { color: ink },
    rule: { color: ink },
  };
}
