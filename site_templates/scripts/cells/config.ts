// What the build tells a page with cells.

import type { CellsConfig } from "../messages";
import { jsonIn } from "../page/dom";
import type { Manifest } from "../python/client";
import { wordsFrom } from "./outputs";

export const config = jsonIn<CellsConfig>(document, "#tl-cells");

/** The Python files to load, or null if the cells import a package that the browser lacks. */
export const manifest = jsonIn<Manifest | null>(document, "#tl-cells-python");

export const words = wordsFrom(config.strings);
