import * as Args from "@oclif/core/args";
import { withRunner } from "../broker/runner.ts";
import { KeelCommand } from "../cli/command.ts";
import { brokerFlags, help, jsonFlag, rabbitmqFlag, rmFlag } from "../cli/flags.ts";
import { loadScenario } from "../scenario/load.ts";
import { brokerBanner } from "../ui/broker-banner.ts";
import { observationLines } from "../ui/observation.ts";
import { showProgress } from "../ui/progress.ts";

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
    await withRunner(flags, showProgress(flags.lang), async (runner) => {
      const observation = await runner.run(scenario);
      if (flags.json) this.printJson({ broker: runner.info, ...observation });
      else
        this.print([...brokerBanner(runner, flags.lang), ...observationLines(scenario.steps, observation, flags.lang)]);
    });
  }
}
