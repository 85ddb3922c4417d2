import type { Experiment, Lab } from "../course/lab.ts";
import type { LabRun, Source, Trial, Watcher } from "../course/lab-run.ts";
import { labText } from "../messages/lab.ts";
import type { Lang } from "../messages/text.ts";
import { bindingTableLines } from "./binding-table.ts";
import { brokerBanner } from "./broker-banner.ts";
import { answerLines, closingLines, openingLines, questionLines } from "./lab.ts";
import { colour } from "./terminal.ts";

/** Prints a lab part by part: as it runs, or afterwards at the student's pace. */
export class LabPrinter implements Watcher {
  private readonly lab: Lab;
  private readonly lang: Lang;
  private readonly print: (lines: string[]) => void;

  constructor(lab: Lab, lang: Lang, print: (lines: string[]) => void) {
    this.lab = lab;
    this.lang = lang;
    this.print = print;
  }

  begin(source: Source): void {
    this.print([...brokerBanner(source, this.lang), ...openingLines(this.lab, this.lang)]);
  }

  pose(experiment: Experiment): void {
    this.print(questionLines(this.lab, experiment, this.lang));
  }

  answer(trial: Trial, { info }: Source): void {
    this.print(answerLines(this.lab, trial, info, this.lang));
  }

  /** Waits for a line before each result. Once the input has ended it no longer waits. */
  async stepThrough(run: LabRun): Promise<void> {
    const { createInterface } = await import("node:readline");
    // The terminal's own line editing stays on, so a prediction can be typed and Ctrl-C works as ever.
    const input = createInterface({ input: process.stdin, terminal: false });
    const lines = input[Symbol.asyncIterator]();
    this.begin(run);
    for (const trial of run.trials) {
      this.pose(trial.experiment);
      if (trial.observed) {
        process.stderr.write(`${colour.bold(labText.predict[this.lang])}\n`);
        await lines.next();
      }
      this.answer(trial, run);
    }
    input.close();
  }

  end({ info, trials, bindings }: LabRun, after: { brokerStays: boolean; hasExercises: boolean }): void {
    const isWhole = trials.length === this.lab.experiments.length;
    const hints = [
      ...(after.brokerStays && (info.kind === "container" || info.kind === "local") ? [labText.lookAround] : []),
      ...(after.hasExercises && isWhole ? [labText.exercises(this.lab.id)] : []),
    ];
    const lines = [
      ...closingLines(isWhole ? this.lab.notes : [], hints, this.lang),
      ...(bindings ? bindingTableLines(bindings, this.lang) : []),
    ];
    if (lines.length > 0) this.print(lines);
  }
}
