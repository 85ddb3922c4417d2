import * as Args from "@oclif/core/args";
import { withRunner } from "../broker/runner.ts";
import { KeelCommand } from "../cli/command.ts";
import { brokerFlags, help, jsonFlag, rabbitmqFlag, rmFlag } from "../cli/flags.ts";
import { loadScenario } from "../scenario/load.ts";

export default class Run extends KeelCommand {
  static override summary = help("运行一个场景文件", "Run a scenario file");
  static override examples = ["keel run scenario.yaml", "keel run scenario.yaml --broker sim --rabbitmq 4.2.5 --json"];
  static override args = {
    file: Args.string({ required: true, description: help("YAML 或 JSON 场景", "A scenario in YAML or JSON") }),
  };
  static override flags = { ...brokerFlags, ...rabbitmqFlag, ...rmFlag, ...jsonFlag };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Run);
    const scenario = loadScenario(args.file);
    await withRunner(
      flags,
      (_label, work) => work(() => {}),
      async (runner) => {
        this.printJson({ broker: runner.info, ...(await runner.run(scenario)) });
      },
    );
  }
}
