// Sets up everything on a page except its experiments, so that none of it waits for Python.

import type { SetUpCells } from "./cells";
import type { SetUpHomework } from "./homework";
import { uncoverTargets } from "./page/arrival";
import { lessonSheet, lessonSlug, say } from "./page/config";
import { all, toast } from "./page/dom";
import { setUpEmbed } from "./page/embed";
import { prepareHandout } from "./page/handout";
import { keepLinksInFrame } from "./page/history";
import { keepPlaceAcrossLanguages, offerLanguage } from "./page/languages";
import { later } from "./page/later";
import { setUpLecture } from "./page/lecture";
import { setUpMargin } from "./page/margin";
import { setUpMark, setUpUnitList } from "./page/marks";
import { showOnlyWhatIsAsked } from "./page/only";
import { keepBookmark, setUpOnward } from "./page/onward";
import { setUpPreviews } from "./page/previews";
import { followSections, recallMasthead, watchOverflow } from "./page/reading";
import { setUpSidebar } from "./page/sidebar";
import { setUpStepper } from "./page/stepper";
import { setUpTabs } from "./page/tabs";
import { linkTerms } from "./page/terms";
import { Progress } from "./progress/progress";
import { discardOthersUnsavedWork } from "./progress/students";
import { setUpTransfer } from "./progress/transfer";
import { setUpQuestion } from "./questions/form";
import { markHits } from "./search/arrival";
import { setUpSearch } from "./search/box";
import type { SetUpSource } from "./source";

const progress = new Progress();
const slug = lessonSlug();
const sheet = lessonSheet();

discardOthersUnsavedWork(progress);
setUpTabs();
for (const stepper of all(document, "[data-stepper]")) setUpStepper(stepper);
uncoverTargets();
for (const button of all(document, ".lecture-button")) setUpLecture(button);
for (const question of sheet?.questions ?? []) setUpQuestion(question, progress);
for (const box of all<HTMLInputElement>(document, "[data-learned]")) setUpMark(box, slug, progress);
for (const section of all(document, "section.transfer")) setUpTransfer(section, progress);
for (const box of all(document, "[data-index]")) setUpSearch(box);
for (const link of all<HTMLAnchorElement>(document, "a[data-embed]")) setUpEmbed(link);
setUpUnitList(progress);
followSections();
watchOverflow(document);
prepareHandout();
for (const masthead of all(document, ".masthead")) recallMasthead(masthead);
for (const list of all(document, "[data-parts-of-course]")) void setUpSidebar(list, slug, progress);
for (const link of all<HTMLAnchorElement>(document, "[data-continue]"))
  void setUpOnward(link, slug, progress);
if (document.querySelector("[data-learned]")) keepBookmark(slug, progress);
offerLanguage();
setUpPreviews();
setUpMargin();
void linkTerms(slug);
keepPlaceAcrossLanguages();
markHits();
showOnlyWhatIsAsked();
keepLinksInFrame();
if (document.getElementById("tl-cells")) setUpLater("cells");
for (const summary of all(document, "form[data-experiment] .takeaways > details > summary"))
  summary.addEventListener("click", () => setUpLater("source"));

function setUpLater(name: "cells" | "source"): void {
  later<SetUpCells | SetUpSource>(name).then(
    (setUp) => setUp(progress, slug),
    () => toast(say("missing")),
  );
}
if (sheet && document.querySelector("[data-variants], .hand-in, .question .written")) {
  later<SetUpHomework>("homework")
    .then((setUp) => setUp(progress, sheet))
    .catch(() => toast(say(typeof DecompressionStream === "function" ? "missing" : "too_old")));
}
