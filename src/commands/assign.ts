import * as Args from "@oclif/core/args";
import * as Flags from "@oclif/core/flags";
import { assignSheets } from "../classroom/assign.ts";
import { saltFlag } from "../cli/class-flags.ts";
import { KeelCommand } from "../cli/command.ts";
import { courseFlag, help, jsonFlag, rabbitmqFlag } from "../cli/flags.ts";
import { assignText } from "../messages/assign.ts";
import { printable, wrap } from "../ui/terminal.ts";

export default class Assign extends KeelCommand {
  static override summary = help("给每名学生生成一份计分用的答题卡", "Write a private sheet for each student");
  static override examples = ["keel assign 01 --roster roster.xlsx --out sheets"];
  static override args = { id: Args.string({ required: true, description: help("实验编号", "The lab") }) };
  static override flags = {
    roster: Flags.string({
      required: true,
      summary: help("名单（CSV 或 xlsx）", "The class list, as CSV or xlsx"),
      helpValue: "FILE",
    }),
    out: Flags.string({
      required: true,
      summary: help("存放答题卡的文件夹", "The folder for the sheets"),
      helpValue: "DIR",
    }),
    ...saltFlag,
    ...courseFlag,
    ...rabbitmqFlag,
    ...jsonFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Assign);
    const assigned = await assignSheets(args.id, flags);
    if (flags.json) return this.printJson(assigned);
    const { lab, sheets, saltFiles } = assigned;
    const written = sheets.filter((sheet) => sheet.written).length;
    const said = [assignText.written(lab, written, sheets.length - written, printable(flags.out)), assignText.saltKept];
    this.print([...said.flatMap((text) => wrap(text[flags.lang])), ...saltFiles.map((file) => `  ${printable(file)}`)]);
  }
}
