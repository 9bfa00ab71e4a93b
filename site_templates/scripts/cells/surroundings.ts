// What differs between showing an output in the build and showing it in the page.

import type { Markup } from "../results/markup";

/** The media types that `image` takes, best first. */
export const IMAGES = ["image/svg+xml", "image/png", "image/jpeg", "image/gif", "image/webp"];

export type Words = (key: string, values?: Record<string, string | number>) => string;

/** Converters to safe HTML for the formats that need a large library. "" means nothing is left. */
export type Rich = Record<
  "text/html" | "text/markdown" | "text/latex" | "textWithMath" | "htmlWithMath",
  (source: string) => string
>;

/** A widget's state. A saved one lacks the values that are defaults in Jupyter's JavaScript. */
// biome-ignore lint/suspicious/noExplicitAny: each kind of widget has its own fields
export type Model = Record<string, any>;

export type Surroundings = {
  say: Words;
  rich?: Rich;
  model(id: string): Model | undefined;
  /** Widgets are "awake" in the page's Python, "asleep" until it has run, or else "frozen". */
  widgets: "awake" | "asleep" | "frozen";
  image(type: string, content: string, attributes: Record<string, string>): Markup;
  results(items: unknown): Markup;
  needs(library: string): void;
  /** Tells the author of something that cannot be shown. */
  warn(warning: string): void;
};
