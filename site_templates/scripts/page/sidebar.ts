// The course's parts and chapters, with the reader's marks.

import type { PartEntry, UnitEntry } from "../messages";
import type { Progress } from "../progress/progress";
import { learnedName } from "../progress/records";
import { say } from "./config";
import { addressOf, courseMap, unitsOf } from "./course";
import { all, create, element, one } from "./dom";

// A course with more units than this starts folded, and a fold's links are built when it opens.
const MOST_UNFOLDED = 50;

export async function setUpSidebar(holder: HTMLElement, slug: string, progress: Progress) {
  const map = await courseMap();
  if (!map) return;
  const isLong = unitsOf(map).length > MOST_UNFOLDED;

  function showMarks(): void {
    for (const link of all(holder, "[data-slug]")) {
      one(link, ".sidebar-mark").hidden = !progress.get(learnedName(link.dataset.slug ?? ""));
    }
  }

  function fold({ title, units }: PartEntry): HTMLElement {
    const list = () => element("ol", "", ...units.map((unit) => item(unit, slug)));
    if (!title) return list();
    const open = !isLong || units.some((unit) => unit.slug === slug);
    const details = create("details", { open }, element("summary", "", title));
    const fill = () => {
      if (!details.open || details.children.length > 1) return;
      details.append(list());
      showMarks();
    };
    details.ontoggle = fill;
    fill();
    return details;
  }

  holder.append(...map.parts.flatMap(inRuns).map(fold));
  progress.watch(showMarks);
  const sidebar = holder.parentElement ?? holder;
  const centre = () => {
    const current = holder.querySelector<HTMLElement>("[aria-current]");
    sidebar.scrollTop = (current?.offsetTop ?? 0) - sidebar.clientHeight / 2;
  };
  sidebar.addEventListener("toggle", centre);
  centre();
}

/** Splits a part with too many units into several parts. */
function inRuns(part: PartEntry): PartEntry[] {
  if (part.units.length <= MOST_UNFOLDED) return [part];
  return Array.from({ length: Math.ceil(part.units.length / MOST_UNFOLDED) }, (_, run) => {
    const start = run * MOST_UNFOLDED;
    const units = part.units.slice(start, start + MOST_UNFOLDED);
    const [first, last] = [units[0]?.number, units.at(-1)?.number];
    const range = first && last ? `${first}–${last}` : `${start + 1}–${start + units.length}`;
    return { title: `${part.title} ${range}`.trim(), units };
  });
}

function item(unit: UnitEntry, slug: string): HTMLElement {
  const title = create("span", { className: "sidebar-title", lang: unit.language }, unit.title);
  if (unit.draft) title.append(" ", element("span", "draft", say("draft")));
  const mark = create("span", { className: "sidebar-mark", role: "img", hidden: true }, "✓");
  mark.ariaLabel = say("learned");
  const number = unit.number && element("span", "sidebar-number", unit.number);
  const link = create("a", { href: addressOf(unit) }, number, " ", title, " ", mark);
  link.dataset.slug = unit.slug;
  link.style.setProperty("--depth", String(unit.depth));
  if (unit.slug === slug) link.ariaCurrent = "page";
  return element("li", "", link);
}
