import * as Args from "@oclif/core/args";
import { KeelCommand } from "../cli/command.ts";
import { help } from "../cli/flags.ts";
import { sourceFlags } from "../cli/source-flags.ts";
import { rulesFor } from "../engine/rules.ts";
import { openSource } from "../explain/source.ts";
import { InputError } from "../messages/errors.ts";
import { playProblem } from "../messages/play.ts";
import { open } from "../play/opening.ts";

export default class Play extends KeelCommand {
  static override summary = help(
    "在终端里动手搭建拓扑、收发消息",
    "Build a topology and send messages, live in the terminal",
  );
  static override examples = [
    "keel play",
    "keel play 01 --experiment headers",
    "keel play scenario.yaml",
    "keel play definitions.json --vhost shop",
  ];
  static override args = {
    source: Args.string({
      description: help(
        "实验编号、场景或 definitions 文件；不写则从空白开始",
        "A lab, a scenario or a definitions file; without one it starts empty",
      ),
    }),
  };
  static override flags = sourceFlags;

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Play);
    const source = args.source === undefined ? undefined : await openSource(args.source, flags);
    const opening = open(source, rulesFor(flags.rabbitmq));
    const { stdin, stdout, env } = process;
    if (!stdin.isTTY || !stdout.isTTY || env.TERM === "dumb") throw new InputError(playProblem.noTerminal);
    // Ink draws nothing live if it finds one of these when it loads, even on a terminal.
    env.CI = env.CONTINUOUS_INTEGRATION = "false";
    const [{ Playground }, { runInTerminal }] = await Promise.all([
      import("../play/playground.ts"),
      import("../ui/play-terminal.tsx"),
    ]);
    runInTerminal(new Playground(opening), flags.lang);
  }
}
