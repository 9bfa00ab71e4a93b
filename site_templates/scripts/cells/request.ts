// One request to the kernel, during which its code may ask the reader for input.

import type { CellReply, CellRequest, Output, Question } from "../messages";
import type { Python } from "../python/client";
import { suspension } from "../python/waiting";
import type { Cell } from "./cell";
import { config } from "./config";
import { ask } from "./question";

const KERNEL = "pycore.cells.kernel:run";
// Milliseconds before "running" is shown, so that a quick run does not flicker.
const NOTICEABLE = 250;
// Only code that may ask for input runs on a suspendable stack, which some browsers keep small.
const MAY_ASK = /input|getpass|pdb|breakpoint|%run/;

type Listener = {
  /** The element under which a question appears. */
  box: HTMLElement;
  output(output: Output): void;
  /** Called when the request has taken a while, and whenever it asks something. */
  slow(isAsking: boolean): void;
};

export async function send(
  python: Python,
  request: CellRequest,
  cells: Cell[],
  { box, output, slow }: Listener,
): Promise<CellReply> {
  const sources = [...cells.map((x) => x.code), ...Object.values(config.workspace.modules)];
  const attended = Boolean(suspension) && sources.some((x) => MAY_ASK.test(x));
  let question: HTMLElement | undefined;
  const timer = setTimeout(() => slow(Boolean(question)), NOTICEABLE);
  function onEvent(event: Output | Question): void {
    if (!("awaits_answer" in event)) {
      output(event);
      return;
    }
    slow(true);
    question = ask(box, event, (answer) => {
      question?.remove();
      question = undefined;
      box.querySelector<HTMLElement>("[data-action=run]")?.focus({ preventScroll: true });
      python.answer(answer);
    });
  }
  try {
    return await python.call(KERNEL, { ...request, attended }, { onEvent, asks: attended });
  } finally {
    clearTimeout(timer);
    question?.remove();
  }
}
