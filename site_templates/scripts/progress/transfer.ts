// Progress as a file, to carry it from one browser, or one copy of the site, to another.

import { lessonSheet, page, say } from "../page/config";
import { download, onAction, one } from "../page/dom";
import { Entries } from "./entries";
import type { Progress } from "./progress";
import { type AnyEntry, HAND_IN_FORMAT, isEntry, parsed, type Student, VERSION } from "./records";
import { confirm, hasHomework, isSame, NOBODY, switchTo, working } from "./students";

const FORMAT = "theorylab-progress";
const LARGEST_FILE = 5_000_000;

export function setUpTransfer(section: HTMLElement, progress: Progress): void {
  const status = one(section, "[role=status]");
  const chooser = one<HTMLInputElement>(section, "input[type=file]");
  onAction(section, "export", async () => {
    await progress.refresh();
    const entries = Object.fromEntries(progress.entries.all);
    const file = { format: FORMAT, version: VERSION, site: page.site, entries };
    download(`${page.site || "lessons"}-progress.json`, "application/json", JSON.stringify(file));
  });
  onAction(section, "import", () => chooser.click());
  chooser.onchange = async () => {
    const [file] = chooser.files ?? [];
    if (!file) return;
    const { words, isSwitched } = await merge(file, progress);
    status.textContent = words;
    chooser.value = "";
    // A lesson's fields, outputs and Python still hold the previous student's work.
    if (isSwitched && lessonSheet()) location.reload();
  };
  progress.watch(() => {
    if (progress.hasDamage) status.textContent ||= say("unreadable");
  });
}

/** Imports the new or newer entries of a progress or hand-in file, and removes none. */
export async function merge(file: File, progress: Progress, maySwitch = true) {
  const refused = (why: string) => ({ words: say(why), isTaken: false, isSwitched: false });
  if (file.size > LARGEST_FILE) return refused("import_large");
  const content = (parsed(await file.text().catch(() => "")) ?? {}) as Record<string, unknown>;
  const { format, version, site, entries } = content;
  const isOurs = format === FORMAT || format === HAND_IN_FORMAT;
  if (!isOurs || typeof version !== "number") return refused("import_foreign");
  if (version > VERSION) return refused("import_newer");
  // A course that had no id when the file was made may have been given one since.
  if (site !== page.site && site !== "") return refused("import_course");
  if (typeof entries !== "object" || !entries || Array.isArray(entries)) {
    return refused("import_foreign");
  }
  const given = new Map<string, AnyEntry>(Object.entries(entries));
  const { name, number, time, seed } = content;
  if (format === HAND_IN_FORMAT)
    given.set("student/own", { version, time, name, number } as AnyEntry);
  if (seed) given.set("seed/own", { version, time, value: seed } as AnyEntry);
  if (![...given].every((pair) => isEntry(...pair))) return refused("import_foreign");
  await progress.refresh();
  const brought = new Entries(given);
  const theirs = brought.get("student/own") ?? NOBODY;
  // The files that a student saves in an LMS have no name.
  const isSwitched = Boolean(maySwitch || theirs.name) && !isOwn(progress, brought, theirs);
  if (isSwitched) {
    // Other tabs could not tell that one student with no name has taken over from another.
    if (!maySwitch || !(theirs.name || working(progress).name)) return refused("import_others");
    if (!(await switchTo(progress, theirs))) return refused("not_saved");
  }
  const held = progress.entries.all;
  // A browser draws a seed as soon as it shows homework, so the later seed is not the better one.
  const newer = [...given].filter(([x, { time }]) =>
    x === "seed/own"
      ? brought.get(x)?.value !== progress.get(x)?.value
      : time > (held.get(x)?.time ?? -Infinity),
  );
  if (!(await progress.change(new Map(newer)))) return refused("not_saved");
  confirm(progress, working(progress));
  return { words: say("imported", { count: newer.length }), isTaken: true, isSwitched };
}

/** Whether a file is by the student who is working. Where a name is missing, the reader decides. */
function isOwn(progress: Progress, brought: Entries, theirs: Student): boolean {
  const [owner, held] = [working(progress), progress.entries];
  const agrees = (key: string) => window.confirm(say(key, { name: theirs.name || owner.name }));
  if (theirs.name && owner.name) return isSame(theirs, owner);
  if (theirs.name) return !hasHomework(held) || agrees("import_whose");
  if (owner.name) return !hasHomework(brought) || agrees("import_nameless");
  return ![held, brought].every(hasHomework) || agrees("import_both_nameless");
}
