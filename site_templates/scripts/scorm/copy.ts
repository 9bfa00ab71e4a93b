// The browser's copy of a student's work, which keeps what did not fit in the LMS.

import type { Sheet } from "../messages";
import { attempt } from "../page/attempt";
import { isScored } from "../questions/score";

type Stored = Record<string, string>;

export type Copy = {
  suspended: string;
  stored: Stored;
  /** Work on the lessons of the course's other packages, which share this copy. */
  aside?: Stored;
  wasLacking?: boolean;
};

/**
 * Reads all of the copy if this package made the last report in this browser. Otherwise it reads
 * only the code and unmarked answers, which may not have fitted in the LMS.
 */
export function ownCopy(key: string, suspended: string, units: Sheet[]): Copy {
  const copy = attempt((): Copy => JSON.parse(localStorage[key]));
  if (!copy) return { suspended: "", stored: {} };
  if (copy.suspended === suspended) return copy;
  const unscored = units.flatMap((x) => x.questions).filter((x) => !isScored(x));
  const folders = unscored.flatMap((x) => x.sources).map((x) => `:answer/${x.folder}/`);
  const isWork = (name: string) => [":cell/", ...folders].some((x) => name.includes(x));
  const isOthers = (name: string) => {
    const slug = name.match(/:(?:cell|answer)\/([^/]+)/)?.[1];
    return slug && !units.some((unit) => unit.slug === slug);
  };
  const all = Object.entries({ ...copy.aside, ...copy.stored });
  return {
    ...copy,
    stored: Object.fromEntries(all.filter(([name]) => suspended && isWork(name))),
    aside: Object.fromEntries(all.filter(([name]) => isOthers(name))),
  };
}
