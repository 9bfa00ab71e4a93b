// Asks who is working, so that nobody sees, changes or hands in another's work by mistake.

import { say } from "../page/config";
import { button, onAction, one, onSubmit, toast } from "../page/dom";
import type { Progress } from "../progress/progress";
import type { Student } from "../progress/records";
import * as students from "../progress/students";

export const studentIn = (form: ParentNode): Student => ({
  name: one<HTMLInputElement>(form, "[data-name], [name=student]").value.trim(),
  number: one<HTMLInputElement>(form, "[data-number], [name=number]").value.trim(),
});

const inWords = ({ name, number }: Student) => (number ? `${name} (${number})` : name);

export class Working {
  private dialog: HTMLDialogElement;
  /** The name that the reader typed, when the stored work belongs to a different name. */
  private claimed?: Student;
  /** Whose work the page's outputs and unsaved fields hold. Another tab may have switched since. */
  private shown: Student;

  constructor(
    private bar: HTMLElement,
    private progress: Progress,
  ) {
    this.shown = students.working(progress);
    this.dialog = one(bar, "dialog");
    this.dialog.oncancel = (event) => students.isConfirmed(progress) || event.preventDefault();
    this.dialog.onclose = () => this.refresh();
    onAction(bar, "who", () => void this.ask());
    onAction(bar, "mine", () => this.goOn(students.working(progress)));
    onAction(bar, "rename", () => this.goOn(this.claimed ?? students.working(progress)));
    const form = one(this.dialog, "form");
    onSubmit(form, () => {
      const student = studentIn(form);
      if (student.name) void this.begin(student);
      else one(form, "[data-name]").focus();
    });
    if (!students.working(progress).name && !students.hasHomework(progress.entries))
      students.confirm(progress, students.NOBODY);
    progress.watch(() => this.refresh());
  }

  /** Assigns the work to `student`. If it has another owner, asks the reader and returns false. */
  claim(student: Student): boolean {
    const owner = students.working(this.progress);
    const isTheirs = !owner.name || students.isSame(owner, student);
    if (isTheirs) this.goOn(student);
    else void this.ask(student);
    return isTheirs;
  }

  private refresh(): void {
    const owner = students.working(this.progress);
    const words = owner.name
      ? say("working_as", { name: inWords(owner) })
      : say("working_nameless");
    const line = one(this.bar, ".working-as");
    const isAsking = this.dialog.open && line.textContent === words;
    line.textContent = words;
    const who = one(this.bar, "[data-action=who]");
    const label = say(owner.name ? "not_you" : "give_name");
    // Pressing the button saves the focused field, which calls this method. WebKit drops the click
    // if the button's text is replaced meanwhile.
    if (who.textContent !== label) who.textContent = label;
    if (!students.isConfirmed(this.progress) && !isAsking) void this.ask();
  }

  private async ask(claimed?: Student): Promise<void> {
    const { dialog, progress } = this;
    const owner = students.working(progress);
    this.claimed = claimed;
    const name = inWords(owner);
    const isStrange = Boolean(owner.name) || !students.isConfirmed(progress);
    one(dialog, ".whose").textContent = !isStrange
      ? ""
      : say(owner.name ? "work_of" : "work_of_nobody", { name });
    const [mine, rename] = [one(dialog, "[data-action=mine]"), one(dialog, "[data-action=rename]")];
    mine.textContent = say(owner.name ? "i_am" : isStrange ? "it_is_mine" : "later", { name });
    rename.textContent = claimed ? say("rename", { name: inWords(claimed) }) : "";
    rename.hidden = !claimed;
    one<HTMLInputElement>(dialog, "[data-name]").value = claimed?.name ?? "";
    one<HTMLInputElement>(dialog, "[data-number]").value = claimed?.number ?? "";
    if (!dialog.open) dialog.showModal();
    const shelved = (await students.others(progress)).map(({ key, student }) => {
      const words = student.name ? say("i_am", { name: inWords(student) }) : say("nameless_work");
      return button(words, () => this.change(student, key));
    });
    one(dialog, ".others").replaceChildren(...shelved);
  }

  private async begin(student: Student): Promise<void> {
    const { progress } = this;
    const owner = students.working(progress);
    const isKnown = (await students.others(progress)).some((x) =>
      students.isSame(x.student, student),
    );
    const isOwn = owner.name ? students.isSame(owner, student) : students.isConfirmed(progress);
    if (isOwn && !isKnown) this.goOn(student);
    else await this.change(student);
  }

  private goOn(student: Student): void {
    const { name, number } = student;
    const isStale = !students.isSame(this.shown, students.working(this.progress));
    this.shown = student;
    this.confirm(student);
    if (name) this.progress.set("student/own", { name, number });
    this.dialog.close();
    if (isStale) location.reload();
  }

  private async change(student: Student, shelf = ""): Promise<void> {
    if (!(await students.switchTo(this.progress, student, shelf))) return toast(say("not_saved"));
    this.confirm(students.working(this.progress));
    // Python and the outputs on the page still hold the previous student's work.
    location.reload();
  }

  private confirm(student: Student): void {
    const isForGood = one<HTMLInputElement>(this.dialog, "[type=checkbox]").checked;
    students.confirm(this.progress, student, isForGood);
  }
}
