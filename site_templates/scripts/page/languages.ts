// Keeps the reader's place when they switch language, and offers the language that they prefer.

import { fragmentFor, HEADINGS, idOf, onArrival, uncover } from "./arrival";
import { all } from "./dom";

// Matching translations share these elements, though not their paragraphs or automatic ids.
// Charts are left out, since they may be pinned, reordered, or different after a run.
const LANDMARKS = `.prose :is(${HEADINGS}, .block, figure, form):not(.result *, .margin-note *),
  .experiment :is(.bench, .prompt, .result-rest, .takeaways), .closing`;
// The fold-outs that stay open in a translation, where they are matched by their order. Those that
// come and go would upset the order, and a question's would give its answer away.
const FOLDS = `.prose details:not(.explanations, .cell-earlier,
  :is(.explanations, .feedback, .result, output) *)`;
// The reading position is measured this many pixels down the screen, below the sticky bars.
const READING_LINE = 80;
// In an experiment it is this share of the way down, below the pinned results.
const BELOW_RESULTS = 0.7;

const topOf = (element: Element) => element.getBoundingClientRect().top;
const isShown = (element: Element) =>
  element.getClientRects().length > 0 && !element.parentElement?.closest("details:not([open])");

export function keepPlaceAcrossLanguages(): void {
  for (const link of all<HTMLAnchorElement>(document, "[data-translation]")) {
    const update = () => {
      link.search = location.search;
      link.hash = fragmentFor("place", place());
    };
    for (const type of ["click", "auxclick", "contextmenu"]) link.addEventListener(type, update);
  }
  onArrival("place", goTo);
}

function readingLine(): number {
  const low = BELOW_RESULTS * innerHeight;
  const benches = all(document, ".bench").map((x) => x.getBoundingClientRect());
  return benches.some(({ top, bottom }) => top < READING_LINE && bottom > low) ? low : READING_LINE;
}

function place(): Record<string, string> {
  const line = readingLine();
  const landmarks = all(document, LANDMARKS);
  const passed = landmarks.filter((x) => scrollY > 0 && isShown(x) && topOf(x) <= line);
  const last = passed.at(-1);
  const indices = (selector: string, chosen: string) =>
    all(document, selector).flatMap((x, i) => (x.matches(chosen) ? i : []));
  return {
    line: line.toFixed(),
    count: String(landmarks.length),
    at: String(last ? landmarks.indexOf(last) : -1),
    share: last ? ((line - topOf(last)) / extent(last, landmarks)).toFixed(4) : "0",
    ids: passed.map(idOf).filter(Boolean).slice(-8).reverse().join(" "),
    steps: indices(".step", ".current").join(" "),
    folds: String(all(document, FOLDS).length),
    open: indices(FOLDS, "[open]").join(" "),
  };
}

/** How far it is from one landmark to the next below it. */
function extent(landmark: Element, landmarks: Element[]): number {
  const next = landmarks.find((x) => isShown(x) && topOf(x) > topOf(landmark));
  const end = next ? topOf(next) : document.body.getBoundingClientRect().bottom;
  return Math.max(1, end - topOf(landmark));
}

function goTo(told: URLSearchParams): string {
  const words = (name: string) => told.get(name)?.split(" ").filter(Boolean) ?? [];
  const landmarks = all(document, LANDMARKS);
  const shared = words("ids").flatMap((id) => document.getElementById(id) ?? []);
  const isAlike = landmarks.length === Number(told.get("count"));
  const [steps, folds] = [all(document, ".step"), all<HTMLDetailsElement>(document, FOLDS)];
  if (isAlike) {
    for (const step of words("steps").flatMap((i) => steps[Number(i)] ?? [])) uncover(step);
    const opened = folds.length === Number(told.get("folds")) ? words("open") : [];
    for (const fold of opened.flatMap((i) => folds[Number(i)] ?? [])) fold.open = true;
  }
  const landmark = isAlike ? landmarks[Number(told.get("at"))] : shared[0];
  if (!landmark) return "";
  const share = isAlike ? Number(told.get("share")) : 0;
  const line = (isAlike && Number(told.get("line"))) || READING_LINE;
  scrollBy(0, topOf(landmark) + share * extent(landmark, landmarks) - line);
  const upToHere = landmarks.slice(0, landmarks.indexOf(landmark) + 1);
  return idOf(upToHere.findLast((x) => x.matches(HEADINGS))) || "tl-main";
}

/** On the root page, offers another of the course's languages if the browser prefers that one. */
export function offerLanguage(): void {
  const offers = all(document, "[data-offer]");
  const choices = [document.documentElement, ...offers];
  const base = (code: string) => code.toLowerCase().split("-")[0];
  for (const wanted of navigator.languages) {
    const choice =
      choices.find((x) => x.lang.toLowerCase() === wanted.toLowerCase()) ??
      choices.find((x) => base(x.lang) === base(wanted));
    if (!choice) continue;
    choice.hidden = false;
    return;
  }
}
