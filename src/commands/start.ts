import * as Args from "@oclif/core/args";
import * as Flags from "@oclif/core/flags";
import { KeelCommand } from "../cli/command.ts";
import { courseFlag, help, jsonFlag } from "../cli/flags.ts";
import { loadGrader } from "../course/grader.ts";
import { createFile } from "../files/write.ts";
import { maximumOf } from "../grading/grade.ts";
import { writeSheet } from "../grading/write.ts";
import { startText } from "../messages/check.ts";
import { InputError } from "../messages/errors.ts";
import { printable } from "../ui/terminal.ts";

export default class Start extends KeelCommand {
  static override summary = help("生成一张带题目的练习答题卡", "Write a practice sheet that carries its questions");
  static override examples = ["keel start 01 --student 20260001", "keel start 03 --student 20260001 --out lab3.yaml"];
  static override args = { id: Args.string({ required: true, description: help("实验编号", "The lab's number") }) };
  static override flags = {
    student: Flags.string({
      required: true,
      helpValue: "NO",
      summary: help("学号，题目按它抽取", "Your student number, which the questions are drawn from"),
    }),
    name: Flags.string({ helpValue: "NAME", summary: help("写在答题卡上的姓名", "Your name, to stand on the sheet") }),
    out: Flags.string({
      helpValue: "FILE",
      summary: help(
        "写到哪个文件（默认 answers-ID.yaml），从不覆盖",
        "The file to write (default answers-ID.yaml); never overwritten",
      ),
    }),
    ...courseFlag,
    ...jsonFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Start);
    const student = flags.student.normalize("NFKC").trim();
    if (!/^[^\s\p{C}]{1,64}$/u.test(student)) throw new InputError(startText.badStudent);
    const grader = await loadGrader(args.id, flags.course);
    const file = flags.out ?? `answers-${grader.id}.yaml`;
    createFile(file, writeSheet(grader, { student, name: flags.name }, flags.lang));
    const max = maximumOf(grader);
    if (flags.json) this.printJson({ file, lab: grader.id, student, max });
    else
      this.print([
        printable(startText.written(file, grader.exercises.length, max, startText.course(flags.course))[flags.lang]),
      ]);
  }
}
