// Marks one student's code. First it runs as on their page, with the checks beside it. Then it
// runs again without them, while a second Python that it cannot reach confirms what passed.

import type { Examination, Outcome, Side, Step } from "../../messages";
import { Sandbox } from "./sandbox";
import { SECONDS_TO_PREPARE, timed, within } from "./timing";

const SPARE_MILLISECONDS = 30_000; // For starting another Python.
// Each call of the student's code from the second Python is a message there and back.
const CONFIRMING_TAKES = 4;

type Ran = Pick<Outcome, "shares" | "failed" | "raised" | "fault">;
const NOTHING: Ran = { shares: [], failed: [], raised: "", fault: "" };

export class Examiner {
  private sandboxes = new Map<string, Sandbox>();
  private modules: string[] = [];

  constructor(private examination: Examination) {}

  /** One for each step. */
  async mark(steps: Step[]): Promise<Outcome[]> {
    const { outcomes, stopped } = await this.asOnThePage(steps);
    if (this.examination.confirms && outcomes.some(isToConfirm)) {
      const needed = steps.slice(0, outcomes.findLastIndex(isToConfirm) + 1);
      await this.confirm(needed, outcomes, stopped);
    }
    return outcomes;
  }

  private async asOnThePage(steps: Step[]) {
    const { seconds, teacher } = this.examination;
    const [outcomes, stopped] = [[] as Outcome[], new Set<Step>()];
    const limit = (step: Step) => seconds * (step.checks ? 2 : 1);
    const run = (python: Sandbox, step: Step): Ran =>
      JSON.parse(within(limit(step), () => python.send(JSON.stringify(step))));
    // However many cells a student adds, their turn ends.
    const turns = 4 * steps.filter((step) => step.checks).length + 2;
    const deadline = performance.now() + turns * seconds * 1000 + SPARE_MILLISECONDS;
    let python: Sandbox | undefined;
    for (const [index, step] of steps.entries()) {
      try {
        if (performance.now() > deadline) throw new Error("is not reached in time");
        if (!python) {
          // As on the page, the later exercises go on without a cell that was stopped.
          python = await this.fresh(teacher);
          for (const x of steps.slice(0, index)) run(python, stopped.has(x) ? blank(x) : x);
        }
        outcomes.push({ ...NOTHING, ...run(python, step), confirmed: [] });
      } catch (error) {
        if (error instanceof StartError) throw error;
        outcomes.push({ ...NOTHING, ...explained(error, limit(step)), confirmed: [] });
        stopped.add(step);
        python = undefined;
      }
    }
    return { outcomes, stopped };
  }

  private async confirm(steps: Step[], outcomes: Outcome[], stopped: Set<Step>): Promise<void> {
    const seconds = this.examination.seconds * CONFIRMING_TAKES;
    const [judge, student] = [await this.judge(), await this.fresh(this.examination.student)];
    judge.onAsk = (message) => student.send(message);
    student.onAsk = (message) => judge.send(message, "call_back");
    try {
      for (const [index, step] of steps.entries()) {
        const { checks, ...cell } = stopped.has(step) ? blank(step) : step;
        within(seconds, () => student.send(JSON.stringify(cell)));
        const outcome = outcomes[index];
        if (!checks || !outcome || !isToConfirm(outcome)) continue;
        const asked = JSON.stringify({ exercise: step.exercise });
        outcome.confirmed = JSON.parse(within(seconds, () => judge.send(asked)));
      }
    } catch {} // What is left unconfirmed goes to the teacher.
  }

  private judge(): Promise<Sandbox> {
    const { teacher, cells } = this.examination;
    return this.restored("judge", teacher, (judge) => {
      this.modules = JSON.parse(
        judge.send(JSON.stringify({ workspace: teacher.workspace, cells })),
      );
    });
  }

  /** A Python in which the opening cells have run, and no student's code. */
  private async fresh(side: Side): Promise<Sandbox> {
    if (this.modules.length === 0) await this.judge();
    const { examination } = this;
    const modules = [...this.modules, ...examination.libraries];
    const python = await this.restored("student", side, (student) => {
      student.send(
        JSON.stringify({ workspace: side.workspace, modules, cells: examination.opening }),
      );
    });
    python.onAsk = () => "null";
    return python;
  }

  private async restored(role: string, side: Side, prepare: (sandbox: Sandbox) => void) {
    const key = JSON.stringify([role, side]);
    const known = this.sandboxes.get(key);
    if (known?.restore()) return known;
    try {
      const sandbox = await Sandbox.start(side.parts, role);
      timed(SECONDS_TO_PREPARE, () => prepare(sandbox));
      sandbox.save();
      this.sandboxes.set(key, sandbox);
      return sandbox;
    } catch (error) {
      throw new StartError(String(error));
    }
  }
}

class StartError extends Error {}

// The student's code could have written these shares, in any shape.
const isToConfirm = ({ shares }: Outcome) => Array.isArray(shares) && shares.some((x) => x > 0);

const blank = ({ afresh }: Step): Step => ({ code: "", afresh });

/** Running out of time is the code's doing. Anything else may be the grader's. */
function explained(error: unknown, seconds: number): Partial<Ran> {
  const { code, message = "" } = Object(error);
  if (code === "ERR_SCRIPT_EXECUTION_TIMEOUT") {
    return { raised: `runs for more than ${seconds} seconds` };
  }
  return { fault: /^(uses|runs|is not) /.test(message) ? message : "crashed Python" };
}
