import * as Args from "@oclif/core/args";
import * as Flags from "@oclif/core/flags";
import type { InferredFlags } from "@oclif/core/interfaces";
import { KeelCommand } from "../cli/command.ts";
import { help, jsonFlag } from "../cli/flags.ts";
import { sourceFlags } from "../cli/source-flags.ts";
import { type Rules, rulesFor } from "../engine/rules.ts";
import { compare } from "../explain/comparison.ts";
import { comparisonReport, journeyReport } from "../explain/report.ts";
import { looksLikeSource, openSource, type Source, sourceOfBinding } from "../explain/source.ts";
import { InputError } from "../messages/errors.ts";
import { explainProblem } from "../messages/explain.ts";
import { journeyText } from "../messages/journey.ts";
import { renderComparison } from "../ui/comparison.ts";
import { printable } from "../ui/terminal.ts";

type Options = InferredFlags<typeof Explain.flags & typeof Explain.baseFlags>;

export default class Explain extends KeelCommand {
  static override summary = help("解释一条消息为什么去了那里", "Show why a message went where it did");
  static override examples = [
    'keel explain "order.*.error" order.pay.retry.error',
    "keel explain 01 --experiment topic --key a.c",
    "keel explain 01 --header type=report --header format=zip",
    "keel explain scenario.yaml --step 5 --mermaid",
    "keel explain defs.json --exchange orders --key order.paid --svg path.svg",
  ];
  static override strict = false;
  static override args = {
    subject: Args.string({
      description: help(
        "binding key、实验编号、场景或 definitions 文件",
        "A binding key, a lab, a scenario or a definitions file",
      ),
    }),
    key: Args.string({ description: help("消息的 routing key", "The message's routing key") }),
  };
  static override flags = {
    key: Flags.string({
      char: "k",
      aliases: ["routing-key"],
      summary: help("同参数 KEY", "The same as KEY"),
      helpValue: "KEY",
    }),
    exchange: Flags.string({
      char: "e",
      summary: help("发布到哪个 exchange", "The exchange to publish to"),
      helpValue: "NAME",
    }),
    header: Flags.string({
      char: "H",
      aliases: ["headers"],
      multiple: true,
      multipleNonGreedy: true,
      summary: help("消息头；n=1 是数字，\"n='1'\" 是文字", "A header; n=1 is a number and \"n='1'\" is text"),
      helpValue: "NAME=VALUE",
    }),
    mandatory: Flags.boolean({ summary: help("带 mandatory 发布", "Publish as mandatory") }),
    step: Flags.integer({
      summary: help("跟踪场景里第 N 步发布的消息", "Follow the message that step N publishes"),
      helpValue: "N",
    }),
    type: Flags.option({ options: ["topic", "direct"] as const })({
      summary: help(
        "按哪种 exchange 比较两个 key（默认 topic）",
        "The exchange type that compares two keys (default topic)",
      ),
    }),
    all: Flags.boolean({ summary: help("列出每一条未命中的绑定", "List every binding that missed") }),
    mermaid: Flags.boolean({ exclusive: ["json"], summary: help("输出 Mermaid 图", "Print a Mermaid diagram") }),
    svg: Flags.string({ summary: help("另写一张 SVG 图", "Also write an SVG diagram"), helpValue: "FILE" }),
    ...sourceFlags,
    ...jsonFlag,
  };

  async run(): Promise<void> {
    const { argv, flags } = await this.parse(Explain);
    const [subject, key, ...surplus] = [...(argv as string[]), ...(flags.key === undefined ? [] : [flags.key])];
    if (subject === undefined || surplus.length > 0 || argv.length === 0) throw new InputError(explainProblem.usage);
    const rules = rulesFor(flags.rabbitmq);
    const needsSource = [flags.exchange, flags.step, flags.experiment, flags.vhost, flags.course, flags.header].some(
      (flag) => flag !== undefined,
    );
    if (flags.type === undefined && (needsSource || looksLikeSource(subject, key !== undefined))) {
      return this.follow(await openSource(subject, flags), key, rules, flags);
    }
    if (key === undefined) throw new InputError(explainProblem.usage);
    const comparison = compare(flags.type ?? "topic", subject, key, rules);
    if (flags.mermaid || flags.svg) return this.follow(sourceOfBinding(comparison.type, subject), key, rules, flags);
    if (flags.json) this.printJson(comparisonReport(comparison, flags.lang));
    else this.print(renderComparison(comparison, flags.lang));
  }

  private async follow(source: Source, key: string | undefined, rules: Rules, flags: Options): Promise<void> {
    const [{ answer }, { renderJourney }] = await Promise.all([
      import("../explain/question.ts"),
      import("../ui/journey.ts"),
    ]);
    const { lang, all, svg, mermaid } = flags;
    const found = await answer(source, { ...flags, key }, rules);
    if (svg || mermaid) {
      const { mermaidOf, writeSvg } = await import("../explain/drawings.ts");
      if (svg) await writeSvg(svg, found, lang);
      if (svg) process.stderr.write(`${printable(journeyText.wrote(svg)[lang])}\n`);
      if (mermaid) return this.print(mermaidOf(found, lang));
    } else if (!found.journey) throw new InputError(explainProblem.noMessage);
    if (flags.json) this.printJson(journeyReport(found, rules.version, lang));
    else if (found.journey) this.print(renderJourney(found, found.journey, { lang, all, version: rules.version }));
  }
}
