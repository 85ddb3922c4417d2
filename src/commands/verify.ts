import * as Args from "@oclif/core/args";
import * as Flags from "@oclif/core/flags";
import { withRunner } from "../broker/runner.ts";
import { KeelCommand } from "../cli/command.ts";
import { brokerFlags, courseFlag, help, jsonFlag, junitFlag, rmFlag } from "../cli/flags.ts";
import { writeJunit } from "../files/junit.ts";
import { BrokerError } from "../messages/errors.ts";
import { verifyText } from "../messages/verify.ts";
import { brokerBanner } from "../ui/broker-banner.ts";
import { showProgress } from "../ui/progress.ts";
import { plainSuites, suiteLines, verdictLines } from "../ui/verify.ts";
import { type Report, stoppedBy, verdictOf } from "../verify/check.ts";
import { planVerification, verify } from "../verify/verify.ts";

export default class Verify extends KeelCommand {
  static override summary = help(
    "证明课文、引擎、真实 broker 和练习彼此一致",
    "Prove that chapter, engine, broker and graders agree",
  );
  static override examples = [
    "keel verify",
    "keel verify 01 --chapter chapter-01.md",
    "keel verify --broker container --junit verify.xml --rm",
  ];
  static override strict = false;
  static override args = {
    id: Args.string({ description: help("实验编号；不写就是全部", "Labs' ids; all of them by default") }),
  };
  static override flags = {
    chapter: Flags.string({
      summary: help(
        "同时核对这篇课文里印出的结果（可多次使用）",
        "Also check the results printed in this text (repeatable)",
      ),
      helpValue: "FILE",
      multiple: true,
      multipleNonGreedy: true,
    }),
    "allow-skip": Flags.boolean({
      summary: help("这个 broker 做不了的项目不算失败", "Accept experiments that this broker cannot run"),
    }),
    ...junitFlag,
    ...brokerFlags,
    ...rmFlag,
    ...courseFlag,
    ...jsonFlag,
  };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Verify);
    const { lang } = flags;
    const show = (lines: string[]): void => (flags.json ? undefined : this.print(lines));
    const progress = showProgress(lang);
    const report: Report = { suites: [] };
    try {
      const plan = await planVerification(argv as string[], flags.chapter ?? [], flags.course);
      await withRunner(flags, progress, async (runner) => {
        report.broker = runner.info;
        show([...brokerBanner(runner, lang), ""]);
        for await (const suite of verify(plan, runner, progress)) {
          report.suites.push(suite);
          show(suiteLines(suite, lang));
        }
      });
      const verdict = verdictOf(report, flags["allow-skip"]);
      show(verdictLines(report, verdict, lang));
      if (flags.json) this.printJson({ broker: report.broker, verdict, suites: plainSuites(report, lang) });
      if (verdict === "no-broker") throw new BrokerError(verifyText.needsBroker);
      if (verdict !== "passed") this.fail();
    } catch (error) {
      // A run that stopped must not leave a green report, its own or an earlier one.
      report.suites.push(stoppedBy(error));
      throw error;
    } finally {
      if (flags.junit) writeJunit(flags.junit, plainSuites(report, lang));
    }
  }
}
