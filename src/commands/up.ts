import { accessTo } from "../broker/own/access.ts";
import { up } from "../broker/own/manage.ts";
import { KeelCommand } from "../cli/command.ts";
import { brokerFlags, help, jsonFlag } from "../cli/flags.ts";
import { accessLines } from "../ui/access.ts";
import { brokerBanner } from "../ui/broker-banner.ts";
import { showProgress } from "../ui/progress.ts";

export default class Up extends KeelCommand {
  static override summary = help("启动 keel 的 broker，并显示连接方式", "Start keel's broker and show how to reach it");
  static override examples = [
    "keel up",
    "keel up --broker local",
    "keel up --image mirror.example/library/rabbitmq:4.3-management",
    "keel up --json",
  ];
  static override flags = {
    ...brokerFlags,
    broker: {
      ...brokerFlags.broker,
      summary: help("auto、container 或 local", "auto, container or local"),
    } as typeof brokerFlags.broker,
    ...jsonFlag,
  };

  async run(): Promise<void> {
    const { flags } = await this.parse(Up);
    const broker = await up(flags, showProgress(flags.lang));
    const access = accessTo(broker);
    if (flags.json) this.printJson({ broker: broker.info, ...access });
    else this.print([...brokerBanner(broker, flags.lang), ...accessLines(access, flags.lang)]);
  }
}
