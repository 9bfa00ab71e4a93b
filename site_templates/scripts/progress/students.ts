// Separates the work of students who share a browser. The current student's work is in the usual
// entries. Each other student's is stored as one value, called a shelf.

import { attempt } from "../page/attempt";
import { TabMemory } from "../page/tab-memory";
import type { Entries } from "./entries";
import type { Progress } from "./progress";
import { type AnyEntry, isEntry, parsed, type Student, VERSION } from "./records";

export const NOBODY: Student = { name: "", number: "" };
const SHELF = "shelf/";

type Shelf = { version: number; entries: Record<string, AnyEntry> };

const folded = (text: string) => text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
const labelOf = ({ name, number }: Student) => JSON.stringify([folded(name), folded(number)]);

/** Whether two students are the same. Their numbers are compared only if both have one. */
export function isSame(one: Student, other: Student): boolean {
  const [ours, theirs] = [folded(one.number), folded(other.number)];
  return folded(one.name) === folded(other.name) && (ours === theirs || !ours || !theirs);
}

export const working = (progress: Progress): Student => progress.get("student/own") ?? NOBODY;

/** The other students, each with their shelved entries. */
export async function others(progress: Progress) {
  const { stored } = await progress.aside(SHELF);
  return Object.entries(stored).flatMap(([key, text]) => {
    const { version, entries = {} } = (parsed(text) ?? {}) as Shelf;
    const sound = Object.entries(entries).filter(([name, entry]) => isEntry(name, entry));
    const student = (Object.fromEntries(sound)["student/own"] ?? NOBODY) as Student;
    return version === VERSION ? { key, student, entries: new Map(sound) } : [];
  });
}

/**
 * Shelves the current work and loads that of `student`, or that on `shelf` if it has no name.
 * Returns false, losing nothing, if storage is full.
 */
export async function switchTo(progress: Progress, student: Student, shelf = ""): Promise<boolean> {
  await progress.refresh();
  const theirs = (await others(progress)).find((x) =>
    shelf ? x.key === shelf : student.name && isSame(x.student, student),
  );
  const before = progress.entries.all;
  const put: Shelf = { version: VERSION, entries: Object.fromEntries(before) };
  const key = `${SHELF}${Date.now()}`;
  const hasWork = [...before.keys()].some((name) => name !== "student/own");
  if (hasWork && !(await progress.aside(key, JSON.stringify(put))).saved) return false;
  const after = new Map(theirs?.entries);
  if (student.name && !theirs) {
    after.set("student/own", { ...student, version: VERSION, time: Date.now() });
  }
  if (!(await progress.replaceAll(after))) {
    await progress.aside(key, null);
    return false;
  }
  TabMemory.discardAll();
  if (theirs) await progress.aside(theirs.key, null);
  return true;
}

/** Forgets this tab's drafts if another tab switches from one named student to another. */
export function discardOthersUnsavedWork(progress: Progress): void {
  const memory = new TabMemory<Student>("owner");
  progress.watch(() => {
    const [owner, { name, number }] = [memory.get(), working(progress)];
    if (owner && !isSame(owner, { name, number })) TabMemory.discardAll();
    if (name) memory.set({ name, number });
  });
}

export const hasHomework = ({ all }: Entries): boolean =>
  [...all.keys()].some((name) => /^cell\/|^answer\/.*\/h\w{8}$/.test(name));

let saidHere = "";

/** Records that the reader has said who they are: for this tab, or permanently with `isForGood`. */
export function confirm({ site }: Progress, student: Student, isForGood = false): void {
  saidHere = labelOf(student);
  // Without storage, the reader is asked again on the next page.
  attempt(() => (isForGood ? localStorage : sessionStorage).setItem(`${site}@working`, saidHere));
}

export function isConfirmed(progress: Progress): boolean {
  const key = `${progress.site}@working`;
  const stored = attempt(() => [sessionStorage.getItem(key), localStorage.getItem(key)]) ?? [];
  return [saidHere, ...stored].includes(labelOf(working(progress)));
}
