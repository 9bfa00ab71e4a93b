// Loaded only by pages that have an experiment, and before their body.

import { Experiment } from "./experiment/experiment";
import { skipOffScreenUntil } from "./experiment/off-screen";
import { Queue } from "./experiment/queue";
import { all, savesData } from "./page/dom";
import type { SourceEvent } from "./source";

const queue = new Queue();

// Python starts while the reader reads, unless the browser asks to save data.
const eager = !savesData();
if (eager) {
  const answered = queue.start();
  if (!document.body) void skipOffScreenUntil(answered);
}

function setUp(): void {
  const forms = all<HTMLFormElement>(document, "form[data-experiment]");
  const experiments = forms.map((form) => new Experiment(form, queue));
  queue.onStage = () => {
    for (const experiment of experiments) experiment.runs.showStage();
  };
  document.addEventListener("tl-source", (event) => {
    queue.program = (event as SourceEvent).detail;
    for (const [index, x] of experiments.entries()) x.sourceChanged(forms[index] === event.target);
  });
  if (!eager) return;
  // The first run imports the lesson's Python. Later experiments wait until they are in view.
  experiments[0]?.runs.warmUp();
  const observer = new IntersectionObserver((entries) => {
    for (const { target, isIntersecting } of entries) {
      if (isIntersecting) experiments[forms.indexOf(target as HTMLFormElement)]?.runs.warmUp();
    }
  });
  for (const form of forms) observer.observe(form);
}

// In a single file this script follows the forms, and need not wait for the payloads after it.
if (document.body) setUp();
else document.addEventListener("readystatechange", setUp, { once: true });
