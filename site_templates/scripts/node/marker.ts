// Serves `theorylab grade` in lines of JSON: matches stored work, renders answers and runs checks.

import { stdin, stdout } from "node:process";
import { createInterface } from "node:readline";
import { richForms } from "../cells/rich";
import type { ToMark } from "../messages";
import { Examiner } from "./marking/examiner";
import { matched } from "./marking/matching";

// Keeps Pyodide's logs out of the replies, and students' text off the terminal.
for (const level of ["log", "info", "debug", "warn", "error"] as const) console[level] = () => {};

let present: { key: string; examiner: Examiner } | undefined;

async function answer(question: ToMark): Promise<unknown> {
  if ("sheet" in question) return question.papers.map((x) => matched(question.sheet, x));
  if ("texts" in question) return question.texts.map(richForms(question.macros, "mathml").writing);
  const key = JSON.stringify(question.examination);
  if (present?.key !== key) present = { key, examiner: new Examiner(question.examination) };
  return { outcomes: await present.examiner.mark(question.steps) };
}

for await (const line of createInterface({ input: stdin })) {
  const reply = await answer(JSON.parse(line)).catch((error) => ({ crash: String(error) }));
  stdout.write(`${JSON.stringify(reply)}\n`);
}
