// The page that an LMS launches. It stays open while lessons change in its frame. It keeps progress
// in the LMS, since the browser's storage would mix up students who share a computer.

import type { ScormConfig } from "./messages";
import { attempt } from "./page/attempt";
import { page } from "./page/config";
import { jsonIn, one } from "./page/dom";
import { Progress } from "./progress/progress";
import { type Store, writeAndRead } from "./progress/storage";
import { isScored, lastVerdict } from "./questions/score";
import { type Copy, ownCopy } from "./scorm/copy";
import { type Item, type Unit, unitOf } from "./scorm/items";
import { Lms } from "./scorm/lms";
import { type Cause, Notice } from "./scorm/notice";
import { Resuming } from "./scorm/resuming";

const config = jsonIn<ScormConfig>(document, "#tl-scorm");
const frame = one<HTMLIFrameElement>(document, "iframe");
const sheets = [...config.units, ...config.translations.map((x) => x.own)];
const hasHandIn = sheets.some(
  ({ questions, exercises }) => !questions.every(isScored) || exercises.some((x) => !x.is_scored),
);
const exercises = sheets.flatMap((sheet) => sheet.exercises).filter((x) => x.is_scored);
const ENDED = ["completed", "passed", "failed"];
const LONGEST_LOCATION = 255;
// Milliseconds to delay a report while the student types, as each is a request to the LMS.
const TYPING_PAUSE = 1000;

async function begin(lms: Lms): Promise<void> {
  const student = lms.get("core.student_id");
  let suspended = lms.get("suspend_data");
  const copyKey = `theorylab-lms:${page.site || location.pathname}:${student}`;
  const own = ownCopy(copyKey, suspended, sheets);
  const { stored, aside } = own;
  const store: Store = async (request) => writeAndRead(request, () => stored);
  const progress = new Progress(store);
  await progress.refresh();
  const units = config.units.map((unit) =>
    unitOf(unit, config.translations, config.listed.includes(unit.slug), progress),
  );
  const translated = units.flatMap((unit) => unit.translations);
  const items = [...new Set([...units, ...translated].flatMap((x) => x.tasks))];
  const resuming = new Resuming(
    [
      ...items,
      ...items.flatMap((x) => x.twins ?? []),
      ...units.flatMap((unit) => unit.learned ?? []),
      ...translated.map((x) => x.isUsed),
    ],
    progress,
  );
  resuming.restore(suspended, own.suspended);
  // If this browser made the last report, it still holds the work that did not fit in the LMS.
  resuming.wasLacking &&= own.suspended !== suspended || Boolean(own.wasLacking);
  if (student) progress.set("seed/own", { value: student });
  if (!progress.get("student/own")) {
    progress.set("student/own", { name: lms.get("core.student_name"), number: student });
  }
  const isReview = ["review", "browse"].includes(lms.get("core.lesson_mode"));
  const mastery = Number.parseFloat(lms.get("student_data.mastery_score"));
  let isFinished = ENDED.includes(lms.get("core.lesson_status"));
  let copied = "";
  const notice = new Notice(config.units, progress, {
    opened() {
      resuming.wasLacking = false;
      report();
      frame.contentWindow?.location.reload();
    },
    finished() {
      isFinished = true;
      report();
    },
  });

  const earnedIn = (tasks: Item[]) =>
    tasks.reduce((sum, x) => sum + x.points * (resuming.bestOf(x)?.share ?? 0), 0);
  const answeredIn = (tasks: Item[]) => tasks.filter((x) => resuming.bestOf(x)).length;
  const pointsIn = (tasks: Item[]) => tasks.reduce((sum, x) => sum + x.points, 0);
  const shareOf = (tasks: Item[]) => earnedIn(tasks) / pointsIn(tasks) || 0;
  /** The lesson's tasks, or those of a translation that the student uses and scores better in. */
  const tasksOf = ({ tasks, translations }: Unit) =>
    translations
      .filter(({ isUsed }) => resuming.bestOf(isUsed))
      .map((x) => x.tasks)
      .reduce(
        (a, b) => ((shareOf(b) - shareOf(a) || answeredIn(b) - answeredIn(a)) > 0 ? b : a),
        tasks,
      );

  function report(): void {
    const counted = units.map((unit) => ({ learned: unit.learned, tasks: tasksOf(unit) }));
    const tasks = counted.flatMap((x) => x.tasks);
    const total = pointsIn(tasks);
    const score = Math.round((10_000 * earnedIn(tasks)) / total) / 100;
    const hasScore = tasks.some((task) => task.points > 0 && resuming.bestOf(task));
    const states = counted.flatMap(({ learned, tasks }) =>
      tasks.length === 0 && learned ? learned.read() : tasks.map((x) => resuming.bestOf(x)),
    );
    // An LMS may take no more work once it has heard that the course is complete.
    const isComplete = isFinished || (states.every((x) => x?.isFinal) && !hasHandIn);
    const isJudged = !Number.isNaN(mastery) && !Number.isNaN(score);
    const ending = isJudged ? (score >= mastery ? "passed" : "failed") : "completed";
    const { text, isLacking } = resuming.report();
    const isTaken =
      !isReview &&
      lms.set({
        ...((hasScore || (total > 0 && lms.get("core.score.raw"))) && {
          "core.score.min": "0",
          "core.score.max": "100",
          "core.score.raw": String(score),
        }),
        "core.lesson_status": isComplete ? ending : "incomplete",
        "core.exit": "suspend",
        suspend_data: text,
      });
    if (isTaken) suspended = text;
    const causes: Record<Cause, boolean> = {
      review: isReview,
      unsaved: !isReview && !isTaken,
      too_long: isTaken && isLacking,
      elsewhere: resuming.wasLacking,
      recheck: exercises.some((x) => lastVerdict(x, progress.entries)?.is_outdated),
      finish: isTaken && !isComplete && states.every(Boolean),
    };
    notice.show((Object.keys(causes) as Cause[]).filter((cause) => causes[cause]));
    const copy: Copy = { suspended, stored, aside, wasLacking: resuming.wasLacking };
    // Without storage there is no local copy, but the notice says what the LMS lacks.
    attempt(() => {
      const json = JSON.stringify(copy);
      // A tab that has done nothing since must not replace the copy that another tab made.
      if (json !== copied) localStorage.setItem(copyKey, json);
      copied = json;
    });
  }

  let timer: number | undefined;
  const theorylabStore: Store = async (request) => {
    const reply = await store(request);
    const keys = Object.keys(request.changes);
    if (keys.length === 0) return reply;
    await progress.refresh();
    clearTimeout(timer);
    const isTyping = frame.contentDocument?.activeElement?.matches("textarea");
    if (isTyping || keys.every((key) => key.includes(":cell/")))
      timer = window.setTimeout(report, TYPING_PAUSE);
    else report();
    return reply;
  };
  Object.assign(window, { theorylabStore });
  report();

  const folder = new URL(".", location.href).pathname;
  frame.addEventListener("load", () => {
    const path = frame.contentDocument?.location.pathname.slice(folder.length) ?? "";
    const isOurs = config.pages.includes(path) && path.length <= LONGEST_LOCATION;
    if (isOurs && !isReview) lms.set({ "core.lesson_location": path });
  });
  addEventListener("pagehide", () => {
    report();
    lms.finish();
  });
  const left = lms.get("core.lesson_location");
  frame.src = config.pages.includes(left) ? left : config.start;
}

const lms = Lms.connect();
if (lms) void begin(lms);
else {
  one(document, "#tl-unsaved").hidden = false;
  frame.src = config.start;
}
