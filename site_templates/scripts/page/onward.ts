// The links that say where to continue: on the front page, and at the end of the last unit.

import type { UnitEntry } from "../messages";
import type { Progress } from "../progress/progress";
import { type Bookmark, isBookmark, learnedName, parsed, VERSION } from "../progress/records";
import { HEADINGS, idOf } from "./arrival";
import { say } from "./config";
import { addressOf, courseMap, unitsOf } from "./course";
import { all, one } from "./dom";
import { isPassed } from "./reading";

/** Stores where the reader left off. That is not an entry, so it is not exported. */
export function keepBookmark(slug: string, progress: Progress): void {
  let kept: string | undefined;
  let timer: number | undefined;
  const keep = () => {
    const section = idOf(
      all(document, `:is(.prose, .stretch) > :is(${HEADINGS})`).findLast(isPassed),
    );
    const bookmark: Bookmark = { version: VERSION, time: Date.now(), slug, section };
    if (section !== kept) void progress.aside("bookmark", JSON.stringify(bookmark));
    kept = section;
  };
  // Saves only when scrolling pauses, so scrolling back to the masthead does not move the bookmark.
  const wait = () => {
    clearTimeout(timer);
    timer = window.setTimeout(() => scrollY > 0 && keep(), 1000);
  };
  addEventListener("scroll", wait, { passive: true });
  addEventListener("pageshow", () => {
    kept = undefined;
    keep();
  });
}

export async function setUpOnward(link: HTMLAnchorElement, slug: string, progress: Progress) {
  const map = await courseMap();
  if (!map) return;
  const units = unitsOf(map);
  const unlearned = (among: UnitEntry[]) => among.filter((x) => !progress.get(learnedName(x.slug)));

  function point(unit: UnitEntry | undefined, words: string, section = ""): void {
    link.hidden = !unit;
    if (!unit) return;
    link.href = `${addressOf(unit)}${section && `#${section}`}`;
    one(link, "small").textContent = say(words);
    one(link, "span").textContent = unit.title;
  }

  function showEnding(): void {
    const left = unlearned(units);
    const tally = say("tally", { learned: units.length - left.length, total: units.length });
    one(document, "[data-ending-tally]").textContent = tally;
    point(
      left.find((x) => x.slug !== slug),
      "unfinished",
    );
  }

  async function showContinue(): Promise<void> {
    const stored = parsed((await progress.aside("bookmark")).stored.bookmark ?? "");
    const bookmark = isBookmark(stored) ? stored : undefined;
    // Imported progress has no bookmark, but each entry's name includes its unit.
    const visits = [...progress.entries.all].map(([name, { time }]) => ({
      time,
      slug: name.split("/")[1],
    }));
    const places = [...visits, ...(bookmark ? [bookmark] : [])].sort((a, b) => b.time - a.time);
    const latest = places.find((place) => units.some((x) => x.slug === place.slug));
    if (!latest) return;
    const from = units.findIndex((x) => x.slug === latest.slug);
    const [next] = unlearned([...units.slice(from), ...units.slice(0, from)]);
    point(next, "continue", next?.slug === bookmark?.slug ? bookmark?.section : "");
  }

  progress.watch(link.dataset.continue === "unlearned" ? showEnding : showContinue);
}
