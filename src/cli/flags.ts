import * as Args from "@oclif/core/args";
import * as Flags from "@oclif/core/flags";
import { COURSE_VERSION, isVersion } from "../engine/rules.ts";
import { cliText } from "../messages/cli.ts";
import { InputError } from "../messages/errors.ts";
import { LANGS } from "../messages/text.ts";

/** oclif takes one string, so help carries both languages and the build renders a page for each. */
export function help(zh: string, en: string): string {
  return `${zh}\t${en}`;
}

export const langFlag = {
  lang: Flags.option({ options: LANGS })({
    summary: help("输出语言", "Language of the output"),
    env: "KEEL_LANG",
    default: "zh",
  }),
};

export const jsonFlag = {
  json: Flags.boolean({ summary: help("以 JSON 输出结果", "Print the result as JSON") }),
};

export const courseFlag = {
  course: Flags.string({
    summary: help("改用这个文件夹里的 labs/ 和 graders/", "Use the labs/ and graders/ in this folder"),
    helpValue: "DIR",
  }),
};

export const junitFlag = {
  junit: Flags.string({ summary: help("另写一份 JUnit XML 报告", "Also write a JUnit XML report"), helpValue: "FILE" }),
};

export const rabbitmqFlag = {
  rabbitmq: Flags.string({
    summary: help(
      `引擎遵循的 RabbitMQ 版本（默认 ${COURSE_VERSION}）`,
      `The RabbitMQ version whose rules the engine follows (default ${COURSE_VERSION})`,
    ),
    helpValue: "VERSION",
    parse: async (version) => {
      if (!isVersion(version)) throw new InputError(cliText.badVersion(version));
      return version;
    },
  }),
};

export const brokerFlags = {
  broker: Flags.string({
    summary: help(
      "auto、container、local、sim（引擎）或 amqp:// 地址",
      "auto, container, local, sim (the engine) or an amqp:// URL",
    ),
    env: "KEEL_BROKER",
    default: "auto",
    helpValue: "KIND",
  }),
  image: Flags.string({
    summary: help("容器镜像，例如镜像站里的一份", "The container image, such as a mirror's copy"),
    env: "KEEL_IMAGE",
    helpValue: "NAME",
  }),
};

export const rmFlag = {
  rm: Flags.boolean({ summary: help("运行结束后删除 keel 的 broker", "Remove keel's broker after this run") }),
};

export const sheetArg = {
  file: Args.string({
    description: help("答题卡（默认是当前文件夹里唯一的一张）", "The sheet (default: the only one in this folder)"),
  }),
};
