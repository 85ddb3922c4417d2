import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as Args from "@oclif/core/args";
import { KeelCommand } from "../cli/command.ts";
import { completionScript, SHELLS, type Shell } from "../cli/completion.ts";
import { help } from "../cli/flags.ts";
import { KEEL_ROOT } from "../files/installation.ts";

export default class Completion extends KeelCommand {
  static override summary = help("打印命令补全脚本", "Print a script for shell completion");
  static override examples = [
    'eval "$(keel completion bash)"',
    'eval "$(keel completion zsh)"',
    "keel completion fish | source",
    "keel completion powershell | Out-String | Invoke-Expression",
  ];
  static override args = {
    shell: Args.string({ required: true, options: [...SHELLS], description: help("你用的 shell", "Your shell") }),
  };

  async run(): Promise<void> {
    const { args } = await this.parse(Completion);
    const flags = JSON.parse(readFileSync(join(KEEL_ROOT, "dist", "help", "flags.json"), "utf8"));
    this.print(completionScript(args.shell as Shell, flags));
  }
}
