import { watchFile } from "node:fs";
import * as Flags from "@oclif/core/flags";
import { KeelCommand } from "../cli/command.ts";
import { courseFlag, help, jsonFlag, rabbitmqFlag, sheetArg } from "../cli/flags.ts";
import { rulesFor } from "../engine/rules.ts";
import { checkFile, passes } from "../grading/check.ts";
import { checkText } from "../messages/check.ts";
import { describeProblem, UserError } from "../messages/errors.ts";
import { sheetFile } from "../sheet/file.ts";
import { checkJson, checkLines } from "../ui/check.ts";
import { printable } from "../ui/terminal.ts";

/** Polling also sees editors that save by renaming, and files on shared drives. */
const POLL_MS = 200;
const CLEAR_SCREEN = "\u001b[2J\u001b[H";

export default class Check extends KeelCommand {
  static override summary = help(
    "检查答题卡：哪里对，哪里错，为什么",
    "Check a sheet: what is right, what is wrong, and why",
  );
  static override examples = [
    "keel check",
    "keel check answers-01.yaml --watch",
    "keel check answers-01.yaml --reveal",
  ];
  static override args = sheetArg;
  static override flags = {
    watch: Flags.boolean({ summary: help("每次保存后重新检查", "Check again on every save") }),
    reveal: Flags.boolean({ summary: help("显示参考答案和讲解", "Show the worked solutions") }),
    ...courseFlag,
    ...rabbitmqFlag,
    ...jsonFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Check);
    const { course, lang, reveal = false } = flags;
    const file = sheetFile(args.file);
    const check = async (): Promise<boolean> => {
      const checked = await checkFile(file, {
        course,
        reveal,
        rules: flags.rabbitmq ? rulesFor(flags.rabbitmq) : undefined,
      });
      if (flags.json) this.printJson(checkJson(file, checked, reveal, lang));
      else this.print(checkLines(checked, reveal, lang));
      return passes(checked);
    };
    if (!flags.watch) return (await check()) ? undefined : this.fail();

    const refresh = async (): Promise<void> => {
      if (process.stdout.isTTY) process.stdout.write(CLEAR_SCREEN);
      await check().catch((error) => {
        if (!(error instanceof UserError)) throw error;
        process.stderr.write(`${printable(describeProblem(error.problem, error.place, lang))}\n`);
      });
      process.stderr.write(`${checkText.watching[lang]}\n`);
    };
    await new Promise<never>((_never, reject) => {
      watchFile(file, { interval: POLL_MS }, () => refresh().catch(reject));
      refresh().catch(reject);
    });
  }
}
