// What the build tells a page with cells.

import type { CellsConfig } from "../messages";
import { one } from "../page/dom";
import type { Manifest } from "../python/client";
import { wordsFrom } from "./outputs";

export const config: CellsConfig = JSON.parse(one(document, "#tl-cells").textContent);

/** The Python files to load, or null if the cells import a package that the browser lacks. */
export const manifest: Manifest | null = JSON.parse(one(document, "#tl-cells-python").textContent);

export const words = wordsFrom(config.strings);
