// A file that the reader chooses, drops or pastes. It goes to Python in this tab and nowhere else.

import type { Context, FileControl, Upload } from "../../messages";
import { button, create, element, one } from "../../page/dom";
import { fromBase64 } from "../../python/payload";
import { PrivateField } from "./field";

const PASTED = "pasted.txt";

/** The value is "" for the author's example, and otherwise the file's serial number and name. */
export class FileField extends PrivateField<FileControl> {
  private value = "";
  private serial = 0;
  private upload?: Upload;
  /** Why the file was refused, if it was. */
  private problem = "";
  private name = element("span", "file-name");
  private pad = create("textarea", { rows: 2, wrap: "off", spellcheck: false });
  private remover = button(this.words("file_remove"), () => this.enter(""));

  constructor(input: HTMLInputElement, control: FileControl, context: Context) {
    super(input, control, context);
    const { box, pad, name, remover } = this;
    input.removeAttribute("value");
    input.type = "file";
    input.accept = control.endings.join();
    input.className = "visually-hidden";
    const chooser = create("label", {
      className: "file-chooser",
      htmlFor: input.id,
      ariaHidden: "true",
    });
    chooser.textContent = this.words("file_choose");
    remover.className = "quiet";
    name.id = `${input.id}-name`;
    input.setAttribute("aria-describedby", `${name.id} ${one(box, ".control-message").id}`);
    pad.placeholder = pad.ariaLabel = this.words("file_paste");
    const note = element("div", "control-hint", this.words("file_private"));
    this.add(element("div", "file-row", chooser, name, remover), pad, note);
    this.listen();
  }

  override format(value: string) {
    return value.replace(/^\d+ /, "") || (this.control.example ?? "");
  }

  override setting(value: string) {
    return (value && this.upload) || ({ omitted: true } as const);
  }

  override read() {
    return this.problem ? undefined : this.value;
  }

  override write(value: string) {
    this.value = value;
    this.problem = "";
    if (!value) {
      this.serial++;
      this.upload = undefined;
      this.pad.value = "";
      if (this.remover === document.activeElement) this.input.focus();
    }
    const { example } = this.control;
    const standIn = example ? this.words("file_example", { name: example }) : "";
    this.name.textContent = value ? this.format(value) : standIn;
    this.remover.hidden = !value;
  }

  override unlinked(): Upload | undefined {
    return this.read() ? this.upload : undefined;
  }

  override restore(upload: Upload) {
    this.upload = upload;
    this.write(`${++this.serial} ${upload.file}`);
    if (upload.file === PASTED)
      this.pad.value = new TextDecoder().decode(fromBase64(upload.base64));
  }

  override advice() {
    return this.problem;
  }

  private listen(): void {
    const { box, input, pad } = this;
    const takeFirst = (event: Event, files?: ArrayLike<File> | null) => {
      if (!files?.[0]) return;
      event.preventDefault();
      pad.value = "";
      this.take(files[0]);
    };
    input.onchange = (event) => {
      const files = [...(input.files ?? [])];
      // Cleared, so the same file can be chosen again, and our own "change" event finds no file.
      input.value = "";
      takeFirst(event, files);
    };
    pad.oninput = () => (pad.value ? this.take(new File([pad.value], PASTED)) : this.enter(""));
    box.onpaste = (event) => {
      // A spreadsheet copies its cells both as text and as a picture.
      if (!event.clipboardData?.getData("text")) takeFirst(event, event.clipboardData?.files);
    };
    // A file dropped just outside the control would replace the page, so the whole form accepts it.
    const form: HTMLElement = input.form ?? box;
    const areas = form.querySelector(".control-file") === box ? [box, form] : [box];
    for (const area of areas) {
      area.addEventListener("dragover", (event) => {
        if (event.dataTransfer?.types.includes("Files")) event.preventDefault();
      });
      area.addEventListener("drop", (event) => {
        if (!event.defaultPrevented) takeFirst(event, event.dataTransfer?.files);
      });
    }
  }

  private take(file: File): void {
    const serial = ++this.serial;
    const { megabytes } = this.control;
    const refuse = (problem: string) => {
      this.write(`${serial} ${file.name}`);
      this.problem = problem;
      this.announceChange();
    };
    if (file.size > megabytes * 1e6) {
      refuse(this.words("file_large", { megabytes }));
      return;
    }
    const reader = new FileReader();
    reader.onloadend = () => {
      if (serial !== this.serial) return;
      if (typeof reader.result !== "string") return refuse(this.words("file_unreadable"));
      this.upload = { file: file.name, base64: reader.result.split(";base64,")[1] ?? "" };
      this.enter(`${serial} ${file.name}`);
    };
    reader.readAsDataURL(file);
  }
}
