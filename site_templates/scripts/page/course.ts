// Loads data about the rest of the course.

import type { CourseMap, UnitEntry } from "../messages";
import { page } from "./config";
import { load, provide } from "./scripts";

declare global {
  interface Window {
    theorylabData(data: unknown): void;
  }
}

window.theorylabData = provide;

/** Loads the course's outline. Undefined in a single-file page, or if the file is missing. */
export async function courseMap(): Promise<CourseMap | undefined> {
  if (page.root === null) return undefined;
  return load(`${page.root}${document.documentElement.lang}/course.js`);
}

export const unitsOf = ({ parts }: CourseMap) => parts.flatMap((part) => part.units);

export const addressOf = ({ language, slug }: UnitEntry) =>
  `${page.root}${language}/${encodeURIComponent(slug)}.html`;
