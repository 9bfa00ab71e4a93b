// Where a question's form keeps its answer.

import type { SheetQuestion } from "../messages";
import { TabMemory } from "../page/tab-memory";
import type { Progress } from "../progress/progress";
import { answersTo, verdict } from "./answers";
import { sameInAnyOrder } from "./kinds/choice";

export type Keeping = {
  get(): { response: string[]; attempts: number } | undefined;
  set(response: string[]): void;
  clear(): void;
  /** What was typed, or which options were ticked, since the answer was last saved. */
  draft?: TabMemory<string[]>;
};

export function answerName({ sources: [own] }: SheetQuestion) {
  return `answer/${own?.folder}/${own?.stamps[0]}` as const;
}

export function inProgress(question: SheetQuestion, progress: Progress, variant?: number): Keeping {
  const answers = () => answersTo(question, progress.entries);
  // Translations that share their answers have the same folders, and so share a draft too.
  const folders = question.sources.map((x) => x.folder).sort();
  return {
    get: () => answers()[0],
    set(response) {
      const [before] = answers();
      const correct = verdict(question, response, variant);
      // A repeated response does not count as an attempt, nor does one that gets no verdict.
      const isSame = before && sameInAnyOrder(before.response, response);
      const attempts = before && correct !== undefined ? before.attempts + Number(!isSame) : 1;
      const first = before?.first.length ? before.first : before?.response;
      const answer = {
        ...{ response, correct: Boolean(correct), options: question.options, variant },
        ...(attempts > 1 && { attempts, first }),
      };
      progress.set(answerName(question), answer, before && [before.name]);
    },
    clear: () => progress.remove(...answers().map(({ name }) => name)),
    draft: new TabMemory(question.kind, ...folders, `${variant}`),
  };
}

/** Keeps an answer in memory only, for practice that does not count. */
export function unkept(): Keeping {
  let answer: ReturnType<Keeping["get"]>;
  return {
    get: () => answer,
    set(response) {
      answer = { response, attempts: 1 };
    },
    clear() {
      answer = undefined;
    },
  };
}
