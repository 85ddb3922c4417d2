import * as Args from "@oclif/core/args";
import { splitCtlArguments } from "../broker/own/ctl-arguments.ts";
import { ctl } from "../broker/own/manage.ts";
import { KeelCommand } from "../cli/command.ts";
import { help } from "../cli/flags.ts";

export default class Ctl extends KeelCommand {
  static override summary = help("对 keel 的 broker 运行 rabbitmqctl", "Run rabbitmqctl on keel's broker");
  static override examples = [
    "keel ctl list_bindings -p /lab",
    "keel ctl list_queues -p /lab name messages",
    "keel ctl help",
  ];
  static override strict = false;
  static override args = {
    args: Args.string({ description: help("原样传给 rabbitmqctl", "Passed to rabbitmqctl as they are") }),
  };

  async run(): Promise<void> {
    const { broker, args } = splitCtlArguments(this.argv);
    const { code, stdout, stderr } = await ctl(args, broker);
    process.stdout.write(stdout);
    process.stderr.write(stderr);
    process.exitCode = code;
  }
}
