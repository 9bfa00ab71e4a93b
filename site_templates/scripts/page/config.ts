// What the build tells every page.

import type { Sheet } from "../messages";
import { filled, type Values } from "../placeholders";
import type { Manifest } from "../python/client";
import { jsonIn } from "./dom";

type Page = {
  /** The course's id, or "" if it has none. */
  site: string;
  /** The relative path to the site's root, or null if the page may load no other file. */
  root: string | null;
  /** Whether the site has progress.html, which keeps the progress of all pages in a folder. */
  hasKeeper?: boolean;
  /** The questions of the units that this page lists. */
  questions?: Sheet[];
  python: Manifest | null;
  strings: Record<string, string>;
};

export const page = jsonIn<Page>(document, "#tl-page");

/** The relative path to the site's assets, or null if the page holds its own. */
export const assets = page.root === null ? null : `${page.root}assets/`;

/** Whether the page can load progress.html and the previews of other lessons. */
export const isInWholeSite = page.root !== null && Boolean(page.hasKeeper);

// A single file that is still in its language's folder counts as part of the same site. Under srcdoc
// or blob: there is no folder, so the page's title stands in for it.
const folder = location.pathname.startsWith("/")
  ? new URL(`./${page.root ?? "../"}`, location.href).pathname
  : document.title;

/** Keeps what this course stores apart from other courses on the same host or disk. */
export const siteKey = page.site || folder;

/** The name of this page's lesson, or "". It is known only once the lesson has been parsed. */
export const lessonSlug = (): string =>
  document.querySelector<HTMLElement>("[data-lesson]")?.dataset.lesson ?? "";

/** The questions and cells of this page's lesson, if it has any. */
export const lessonSheet = (): Sheet | null =>
  JSON.parse(document.getElementById("tl-sheet")?.textContent ?? "null");

export const say = (key: string, values: Values = {}): string =>
  filled(page.strings[`live_${key}`] ?? key, values);
