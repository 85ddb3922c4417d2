import * as Args from "@oclif/core/args";
import * as Flags from "@oclif/core/flags";
import { KeelCommand } from "../cli/command.ts";
import { help, jsonFlag, junitFlag, rabbitmqFlag } from "../cli/flags.ts";
import { checkContract } from "../contract/check.ts";
import { markdownOf } from "../contract/markdown-write.ts";
import { DEFAULT_STEPS } from "../contract/questions.ts";
import { reportJson, reportSuites } from "../contract/report-data.ts";
import { readSources } from "../contract/sources.ts";
import { contractLines } from "../ui/contract.ts";

export default class Contract extends KeelCommand {
  static override summary = help("把绑定表当作合同来检查", "Check a binding table as a contract");
  static override examples = [
    "keel contract definitions.json",
    "keel contract bindings.md --against http://USER:PASSWORD@HOST:15672",
    "keel contract old.json --against new.json --junit contract.xml",
    "keel contract definitions.json --promises promises.yaml",
    "keel contract definitions.json --markdown > bindings.md",
  ];
  static override args = {
    file: Args.string({
      required: true,
      description: help(
        "definitions.json、绑定快照、Markdown 绑定表、场景文件，或管理 API 的地址",
        "Definitions, a snapshot of bindings, a Markdown table, a scenario, or a management API's URL",
      ),
    }),
  };
  static override flags = {
    against: Flags.string({
      summary: help(
        "与这个文件或管理 API 比对，给出差异及其影响",
        "Compare with this file or management API, for drift and its effect",
      ),
      helpValue: "FILE|URL",
    }),
    promises: Flags.string({
      summary: help("证明这个 YAML 文件里的承诺", "Prove the promises in this YAML file"),
      helpValue: "FILE",
    }),
    vhost: Flags.string({ summary: help("只检查这个 vhost", "Check this vhost only"), helpValue: "NAME" }),
    strict: Flags.boolean({ summary: help("有提示也算不通过", "Fail on notes too") }),
    steps: Flags.integer({
      summary: help(
        `每个问题的步数上限（默认 ${DEFAULT_STEPS}）`,
        `The limit of steps for one question (default ${DEFAULT_STEPS})`,
      ),
      helpValue: "N",
      min: 1,
    }),
    markdown: Flags.boolean({
      summary: help("不做检查，输出 Markdown 绑定表", "Print the table as Markdown, and check nothing"),
      exclusive: ["against", "promises", "json", "junit", "strict"],
    }),
    ...rabbitmqFlag,
    ...jsonFlag,
    ...junitFlag,
  };

  async run(): Promise<void> {
    const { args, flags } = await this.parse(Contract);
    const { lang, promises: file } = flags;
    const promises =
      file === undefined ? file : { file, claims: (await import("../contract/promises-read.ts")).readPromises(file) };
    const [contract, against] = await readSources(args.file, flags.against, flags.vhost);
    if (flags.markdown) return this.print(markdownOf(contract.vhosts, lang));
    const report = checkContract(contract, against, { ...flags, promises });
    if (flags.json) this.printJson(reportJson(report, lang));
    else this.print(contractLines(report, lang));
    if (flags.junit) (await import("../files/junit.ts")).writeJunit(flags.junit, reportSuites(report, lang));
    if (!report.ok) this.fail();
  }
}
