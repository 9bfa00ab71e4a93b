// The form for handing in homework.

import type { Sheet, SheetExercise } from "../messages";
import { say } from "../page/config";
import { element, one, onSubmit } from "../page/dom";
import { filled } from "../placeholders";
import type { Progress } from "../progress/progress";
import type { Student } from "../progress/records";
import { working } from "../progress/students";
import { answersTo } from "../questions/answers";
import { placeEdits } from "../questions/edits";
import { saveHandIn } from "../questions/hand-in-file";
import { studentIn } from "./working";

type Claim = (student: Student) => boolean;

export function setUpHandIn(form: HTMLElement, sheet: Sheet, progress: Progress, claim: Claim) {
  const name = one<HTMLInputElement>(form, "[name=student]");
  const number = one<HTMLInputElement>(form, "[name=number]");
  const [count, status] = [one(form, ".hand-in-count"), one(form, "[role=status]")];
  let owner = "";

  function refresh(): void {
    const { entries } = progress;
    const { edits } = placeEdits(sheet, entries);
    const locked = sheet.exercises.filter((x) => x.is_locked).map((x) => x.id);
    // A locked test cell has no code from the reader, so the edit of the cell before it counts.
    const editOf = ({ id }: SheetExercise) => {
      const upTo = sheet.cells.slice(0, sheet.cells.findIndex((x) => x.exercise === id) + 1);
      return edits[upTo.findLastIndex((x) => !locked.includes(x.exercise ?? ""))]?.[0];
    };
    const done = [
      ...sheet.questions.map((x) => answersTo(x, entries)[0]),
      ...sheet.exercises.map(editOf),
    ];
    const tally = { done: done.filter(Boolean).length, total: done.length };
    count.textContent = filled(count.dataset.words ?? "", tally);
    const student = working(progress);
    if (owner !== JSON.stringify(student) && student.name) {
      [name.value, number.value] = [student.name, student.number];
    }
    owner = JSON.stringify(student);
  }

  async function save(): Promise<void> {
    const student = studentIn(form);
    name.setAttribute("aria-invalid", String(!student.name));
    status.textContent = student.name ? "" : (status.dataset.nameless ?? "");
    if (!student.name) return name.focus();
    await progress.refresh();
    if (!claim(student)) return;
    const file = saveHandIn(sheet, student, progress.entries);
    status.textContent = filled(status.dataset.saved ?? "", { file });
    if (document.querySelector("[data-unchecked]:not([data-practice])")) {
      status.append(" ", element("b", "", say("unchecked")));
    }
  }

  onSubmit(form, save);
  progress.watch(refresh);
}
