import * as Args from "@oclif/core/args";
import * as Flags from "@oclif/core/flags";
import { withRunner } from "../broker/runner.ts";
import { KeelCommand } from "../cli/command.ts";
import { brokerFlags, courseFlag, help, jsonFlag, rabbitmqFlag, rmFlag } from "../cli/flags.ts";
import { loadLab, loadLabs } from "../course/lab.ts";
import { runLab, selectExperiments } from "../course/lab-run.ts";
import { InputError } from "../messages/errors.ts";
import { labText } from "../messages/lab.ts";
import type { Lang } from "../messages/text.ts";
import { labJson, labListLines, labSummary } from "../ui/lab.ts";
import { LabPrinter } from "../ui/lab-printer.ts";
import { showProgress } from "../ui/progress.ts";

export default class Lab extends KeelCommand {
  static override summary = help(
    "列出实验，或运行一个并打印每个队列收到了什么",
    "List the labs, or run one and print what each queue received",
  );
  static override examples = [
    "keel lab",
    "keel lab 01",
    "keel lab 03 --only refusals --step",
    "keel lab 01 --broker sim --bindings",
  ];
  static override args = { id: Args.string({ description: help("实验编号，如 01", "A lab's id, such as 01") }) };
  static override flags = {
    only: Flags.string({ summary: help("只运行这一项", "Run this experiment only"), helpValue: "NAME" }),
    step: Flags.boolean({
      summary: help("每个结果之前停一下，先预测再看", "Stop before each result, to predict it first"),
      exclusive: ["json"],
    }),
    bindings: Flags.boolean({ summary: help("最后打印绑定表", "End with the table of bindings") }),
    ...brokerFlags,
    ...rabbitmqFlag,
    ...rmFlag,
    ...courseFlag,
    ...jsonFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Lab);
    const { lang, course } = flags;
    if (args.id === undefined) {
      const stray = (["only", "step", "bindings"] as const).find((flag) => flags[flag]);
      if (stray) throw new InputError(labText.needsId(stray));
      return this.list(course, flags.json, lang);
    }
    const lab = await loadLab(args.id, course);
    const experiments = selectExperiments(lab, flags.only);
    const progress = showProgress(lang);
    const printer = new LabPrinter(lab, lang, (lines) => this.print(lines));
    // With --step the results are shown afterwards, so that the broker is not held while a student thinks.
    const watcher = flags.json || flags.step ? undefined : printer;
    const run = await withRunner(flags, progress, (runner) =>
      runLab(lab, experiments, { runner, progress, bindings: flags.bindings, watcher }),
    );
    if (flags.json) return this.printJson(labJson(lab, run, lang));
    if (flags.step) await printer.stepThrough(run);
    printer.end(run, { brokerStays: !flags.rm, hasExercises: course === undefined });
  }

  private async list(course: string | undefined, json: boolean, lang: Lang): Promise<void> {
    const labs = await loadLabs(course);
    if (json) this.printJson({ labs: labs.map((lab) => labSummary(lab, lang)) });
    else this.print(labListLines(labs, lang));
  }
}
