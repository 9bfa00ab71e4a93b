// Makes the source under a page's experiments editable. Loaded when the reader first opens it.

import type { Editor, EditorClass, Point } from "./editor";
import type { Program } from "./messages";
import { say } from "./page/config";
import { all, button, element, jsonIn, one, toast } from "./page/dom";
import { later } from "./page/later";
import { provide } from "./page/scripts";
import { TabMemory } from "./page/tab-memory";
import type { Progress } from "./progress/progress";

/** Sent by the experiment whose edited source was run. All experiments on the page switch to it. */
export type SourceEvent = CustomEvent<Program>;

const words = jsonIn<Record<string, string>>(document, "#tl-source");
const program = jsonIn<Program>(document, "#tl-program");
const forms = all<HTMLFormElement>(document, "form[data-experiment]");
const files = new Map<string, SourceFile>();

const sourceButton = (action: string, onclick: () => void) =>
  button(words[`cell_${action}`] ?? "", onclick, `${action}-source`);

/** One file, which several experiments may list. */
class SourceFile {
  readonly original: string;
  readonly listings: Listing[] = [];
  code: string;
  /** The code that the experiments run. A stored edit only runs on request: it may never end. */
  inUse: string;
  /** The author's version of the file when the reader began to edit it. */
  private basis: string;

  constructor(
    path: string,
    private name: `cell/${string}`,
    private progress: Progress,
  ) {
    const stored = progress.get(name);
    this.original = this.inUse = program.files[path] ?? "";
    this.code = stored?.code ?? this.original;
    this.basis = stored?.original ?? this.original;
  }

  get remark(): string {
    if (this.basis !== this.original) return words.cell_source_changed ?? "";
    return this.code === this.inUse ? "" : (words.cell_source_waiting ?? "");
  }

  /** The code that "Restore the original" replaced. */
  get erased(): TabMemory<string> {
    return new TabMemory("erased", this.name);
  }

  change(code: string): void {
    if (code === this.code) return;
    this.code = code;
    if (code === this.original) {
      this.basis = code;
      this.progress.remove(this.name);
    } else {
      const language = document.documentElement.lang;
      this.progress.set(this.name, { code, language, position: 0, original: this.basis });
    }
    for (const listing of this.listings) listing.refresh();
  }
}

class Listing {
  private box = element("div", "cell");
  private status = element("div", "cell-status");
  private undoer = sourceButton("undo_restore", () => this.undoRestore());
  private editor?: Promise<Editor | undefined>;

  constructor(
    private text: Element,
    private file: SourceFile,
    private form: HTMLFormElement,
  ) {
    const keys = element("span", "cell-keys", words.cell_keys ?? "");
    keys.id = `tl-source-keys-${document.querySelectorAll(".cell-keys").length}`;
    const runner = sourceButton("run", () => run(form));
    runner.className = "cell-run";
    const opener = sourceButton("edit", () => this.edit());
    const restorer = sourceButton("restore", () => this.restore());
    const bar = element("div", "cell-bar", runner, opener, keys, restorer, this.undoer);
    const code = element("div", "cell-code");
    text.replaceWith(this.box);
    code.append(text);
    this.box.append(element("div", "cell-input", code, bar), this.status);
    text.addEventListener("click", (event) => {
      const { clientX: x, clientY: y } = event as MouseEvent;
      if (getSelection()?.isCollapsed !== false) void this.edit({ x, y });
    });
    // The form would mistake typing here for a change to its controls.
    this.box.addEventListener("input", (event) => event.stopPropagation());
    file.listings.push(this);
    this.refresh();
  }

  refresh(): void {
    const { code, original, remark } = this.file;
    this.box.toggleAttribute("data-edited", code !== original);
    this.status.textContent = remark;
    this.undoer.hidden = code !== original || this.file.erased.get() === undefined;
    if (this.editor || code !== original) void this.open().then((x) => x?.replace(this.file.code));
  }

  private async edit(near?: Point): Promise<void> {
    (await this.open())?.focus(near);
  }

  private async restore(): Promise<void> {
    await this.open();
    this.file.erased.set(this.file.code);
    this.file.change(this.file.original);
    run(this.form);
  }

  private async undoRestore(): Promise<void> {
    await this.edit();
    this.file.change(this.file.erased.get() ?? this.file.code);
  }

  private open(): Promise<Editor | undefined> {
    this.editor ??= later<EditorClass>("editor").then(
      (Editor) => {
        this.box.classList.add("has-editor");
        return new Editor(this.text, {
          code: this.file.code,
          label: words.cell_editor ?? "",
          help: one(this.box, ".cell-keys").id,
          onChange: (code) => this.file.change(code),
          onRun: () => run(this.form),
        });
      },
      () => {
        this.editor = undefined;
        toast(say("missing"));
        return undefined;
      },
    );
    return this.editor;
  }
}

function run(form: HTMLFormElement): void {
  for (const file of files.values()) {
    file.inUse = file.code;
    for (const listing of file.listings) listing.refresh();
  }
  const isEdited = [...files.values()].some((file) => file.inUse !== file.original);
  for (const other of forms) {
    other.querySelector(".source-in-use")?.remove();
    if (!isEdited) continue;
    const note = element("p", "source-in-use", words.cell_source_in_use ?? "");
    one(other, ".takeaways").before(note);
  }
  const edited = Object.fromEntries([...files].map(([path, file]) => [path, file.inUse]));
  const detail = { ...program, files: { ...program.files, ...edited } };
  form.dispatchEvent(new CustomEvent("tl-source", { detail, bubbles: true }));
}

async function setUp(progress: Progress, slug: string): Promise<void> {
  // Storage is read first, or the next keystroke would overwrite the reader's stored edit.
  await progress.refresh();
  if (files.size > 0) return;
  for (const form of forms) {
    for (const heading of all(form, ".source-name")) {
      const path = heading.textContent;
      const name = `cell/${slug}/file-${encodeURIComponent(path)}` as const;
      const file = files.get(path) ?? new SourceFile(path, name, progress);
      files.set(path, file);
      if (heading.nextElementSibling) new Listing(heading.nextElementSibling, file, form);
    }
  }
}

export type SetUpSource = typeof setUp;
provide(setUp);
