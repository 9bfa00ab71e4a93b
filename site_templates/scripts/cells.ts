// Loaded by page.ts on a page that has cells.

import { Chart } from "./cells/charts/element";
import { manifest } from "./cells/config";
import { asPublished, Notebook } from "./cells/notebook";
import { Player } from "./cells/player";
import type { AsNotebook } from "./ipynb";
import type { Sheet } from "./messages";
import { lessonSheet, say } from "./page/config";
import { download, onAction, one, savesData, toast } from "./page/dom";
import { later } from "./page/later";
import { provide } from "./page/scripts";
import type { Progress } from "./progress/progress";

function setUpCells(progress: Progress, slug: string): void {
  const notebook = manifest && new Notebook(manifest, progress, lessonSheet() as Sheet);
  // Python starts early unless it needs packages, which are large, or an experiment's Python should
  // load first. In those cases it starts when the reader first touches a cell.
  const isLight = !manifest?.packages.length && !document.querySelector("[data-experiment]");
  if (isLight && !savesData()) notebook?.runner.warmUp();

  onAction(one(document, ".cell-tools"), "download-notebook", async () => {
    const cells = notebook?.cells ?? asPublished();
    await later<AsNotebook>("ipynb")
      .then((asNotebook) => asNotebook(cells))
      .then((text) => download(`${slug}.ipynb`, "application/x-ipynb+json", text))
      .catch(() => toast(say("missing")));
  });
}

customElements.define("tl-chart", Chart);
customElements.define("tl-animation", Player);

export type SetUpCells = typeof setUpCells;
provide(setUpCells);
