// What the build tells every page.

import type { Sheet } from "../messages";
import type { Manifest } from "../python/client";
import { one } from "./dom";

type Page = {
  /** The course's id, or "" if it has none. */
  site: string;
  /** The way to the top of the site, or null in a single-file page. */
  root: string | null;
  /** Whether the site has progress.html. Authors' copies of base.html send it under this name. */
  hasKeeper: boolean;
  /** Those of the units that the page lists. */
  questions?: Sheet[];
  python: Manifest | null;
  strings: Record<string, string>;
};

export const page: Page = JSON.parse(one(document, "#tl-page").textContent);

/** Of this page's lesson, if it has questions or cells. */
export const lessonSheet = (): Sheet | null =>
  JSON.parse(document.getElementById("tl-sheet")?.textContent ?? "null");

export function say(key: string, values: Record<string, string | number> = {}): string {
  const template = page.strings[`live_${key}`] ?? key;
  return template.replace(/\{(\w+)\}/g, (whole, name) => String(values[name] ?? whole));
}
