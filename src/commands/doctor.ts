import { diagnose } from "../broker/own/doctor.ts";
import { KeelCommand } from "../cli/command.ts";
import { brokerFlags, help, jsonFlag } from "../cli/flags.ts";
import { doctorJson, doctorLines } from "../ui/doctor.ts";

export default class Doctor extends KeelCommand {
  static override summary = help(
    "检查每种 broker 还缺什么，以及怎么补上",
    "Say what each kind of broker lacks, and how to get it",
  );
  static override examples = ["keel doctor", "keel doctor --image mirror.example/library/rabbitmq:4.3-management"];
  static override flags = { ...brokerFlags, ...jsonFlag };

  async run(): Promise<void> {
    const { flags } = await this.parse(Doctor);
    const diagnosis = await diagnose(flags);
    if (flags.json) this.printJson(doctorJson(diagnosis, flags.lang));
    else this.print(doctorLines(diagnosis, flags.lang));
  }
}
