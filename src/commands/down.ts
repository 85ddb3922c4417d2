import * as Flags from "@oclif/core/flags";
import { down } from "../broker/own/manage.ts";
import { KeelCommand } from "../cli/command.ts";
import { help, jsonFlag } from "../cli/flags.ts";
import { accessText } from "../messages/access.ts";
import { showProgress } from "../ui/progress.ts";

export default class Down extends KeelCommand {
  static override summary = help("删除 keel 的 broker 及其全部数据", "Remove keel's broker and all of its data");
  static override examples = ["keel down"];
  static override flags = {
    broker: Flags.string({
      summary: help("只删除这一种：container 或 local", "Remove only this kind: container or local"),
      default: "auto",
      helpValue: "KIND",
    }),
    ...jsonFlag,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Down);
    const removed = await down(flags.broker, showProgress(flags.lang));
    const report = removed.length > 0 ? removed.map(accessText.removed) : [accessText.nothingToRemove];
    if (flags.json) this.printJson({ removed });
    else this.print(report.map((line) => line[flags.lang]));
  }
}
