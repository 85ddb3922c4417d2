import * as Args from "@oclif/core/args";
import * as Flags from "@oclif/core/flags";
import { gradeClass, gradeIntoFolder } from "../classroom/grade-class.ts";
import { loadClass } from "../classroom/load-class.ts";
import { markingFlags } from "../cli/class-flags.ts";
import { KeelCommand } from "../cli/command.ts";
import { courseFlag, help, jsonFlag, rabbitmqFlag } from "../cli/flags.ts";
import { classText } from "../messages/classroom.ts";
import { InputError } from "../messages/errors.ts";
import { ClassView } from "../ui/class/view.ts";

export default class Grade extends KeelCommand {
  static override summary = help(
    "批改答题卡、文件夹或平台下载的 zip",
    "Grade sheets, folders and zips from your platform",
  );
  static override examples = [
    "keel grade 20260001.yaml",
    "keel grade homework.zip --roster roster.xlsx --out results",
    "keel grade submissions.zip --roster grades.csv --out results --scale 100",
  ];
  static override strict = false;
  static override args = {
    path: Args.string({
      required: true,
      description: help("答题卡、文件夹或 zip，可以有多个", "Sheets, folders or zips"),
    }),
  };
  static override flags = {
    roster: Flags.string({ summary: help("名单（CSV 或 xlsx）", "The class list, as CSV or xlsx"), helpValue: "FILE" }),
    out: Flags.string({
      summary: help("把成绩册、报告和反馈写到这个文件夹", "Write the gradebook, report and feedback to this folder"),
      helpValue: "DIR",
    }),
    scale: Flags.custom<number>({
      summary: help("把成绩换算成这个满分", "Rescale the totals to this maximum"),
      helpValue: "MAX",
      parse: async (text) => {
        if (!/^\d{1,6}(\.\d+)?$/.test(text) || Number(text) === 0) throw new InputError(classText.badScale(text));
        return Number(text);
      },
    })(),
    column: Flags.string({
      summary: help("把成绩填到名单的这一列", "The roster's column to put the marks in"),
      helpValue: "HEADING",
      dependsOn: ["roster", "out"],
    }),
    ...markingFlags,
    ...courseFlag,
    ...rabbitmqFlag,
    ...jsonFlag,
  };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Grade);
    const view = new ClassView(flags);
    try {
      const loaded = await loadClass(argv as string[], flags, () => view.sheetRead());
      const { out } = flags;
      const sinks = view.sinksFor(loaded);
      if (out === undefined) view.show(await gradeClass(loaded, sinks));
      else await view.showWritten(out, await gradeIntoFolder(loaded, { ...flags, out, ...view.forFolder(sinks) }));
    } finally {
      view.close();
    }
  }
}
