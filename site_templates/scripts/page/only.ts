// ?only=NAME hides all but one experiment or element with that id, for embedding in an iframe.

import { uncover } from "./arrival";
import { all } from "./dom";

// What the reader may need outside the part. Homework asks who is working, and waits for an answer.
const NEEDED = "#tl-toast, .working";
const WORK = "[data-question], [data-variants], [data-cell]";

export function showOnlyWhatIsAsked(): void {
  const name = new URLSearchParams(location.search).get("only");
  if (!name) return;
  const experiments = all(document, "[data-experiment]");
  const found =
    document.getElementById(name) ??
    experiments.find((x) => x.getAttribute("data-experiment") === name);
  if (!found) return;
  const part = found.closest("[data-variants]") ?? found;
  uncover(part);
  document.documentElement.setAttribute("data-only", "");
  document.body.append(...all(document, NEEDED));
  // Another site's frame has storage of its own, so work done there must be handed in there.
  const hasWork = part.matches(WORK) || part.querySelector(WORK);
  const forms = hasWork ? all(document, ".hand-in").filter((x) => !part.contains(x)) : [];
  part.after(...forms);
  for (let inner = part; inner.parentElement && inner !== document.body; ) {
    for (const other of all(inner.parentElement, `:scope > :not(${NEEDED})`)) {
      other.classList.toggle("left-out", other !== inner && !forms.includes(other));
    }
    inner = inner.parentElement;
  }
}
