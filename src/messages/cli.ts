import type { Problem } from "./errors.ts";
import { suggest } from "./nearest.ts";
import { quote, type Text } from "./text.ts";

export const cliText = {
  unknownCommand: (name: string, commands: readonly string[]): Problem => ({
    cause: { zh: `没有 ${quote(name)} 这个命令。`, en: `There is no command ${quote(name)}.` },
    next: suggest(name, commands),
  }),
  unknownFlag: (flag: string, flags: readonly string[]): Problem => ({
    cause: { zh: `没有 ${quote(flag)} 这个选项。`, en: `There is no option ${quote(flag)}.` },
    next: suggest(flag, flags),
  }),
  badCall: (command: string, detail: string): Problem => ({
    cause: { zh: `命令写得不对：${detail}`, en: detail },
    next: { zh: `用法见 keel ${command} --help`, en: `See keel ${command} --help` },
  }),
  badVersion: (version: string): Problem => ({
    cause: { zh: `${quote(version)} 不是 RabbitMQ 的版本号。`, en: `${quote(version)} is not a RabbitMQ version.` },
    next: { zh: "请写成 --rabbitmq 4.3.6 这样。", en: "Write it as in --rabbitmq 4.3.6." },
  }),
  ownFault: (detail: string): Text => ({
    zh: `keel 自身出错，不是你的问题：${detail}\n请设置 KEEL_DEBUG=1 重新运行，并把输出反馈给维护者。`,
    en: `keel itself failed; this is not your mistake: ${detail}\nRun it again with KEEL_DEBUG=1 and report the output.`,
  }),
};

export const courseText = {
  unknown: (kind: "lab" | "grader", id: string, ids: readonly string[]): Problem => ({
    cause: {
      zh: `课程里没有${kind === "lab" ? "实验" : "练习"} ${quote(id)}。`,
      en: `The course has no ${kind} ${quote(id)}.`,
    },
    next: { zh: `可用的有：${ids.join(", ") || "（无）"}`, en: `Choose from: ${ids.join(", ") || "(none)"}` },
  }),
  twice: (id: string, other: string): Problem => ({
    cause: { zh: `编号 ${id} 已被 ${other} 使用。`, en: `The id ${id} is already taken by ${other}.` },
    next: { zh: "请给其中一个文件改名或移走。", en: "Rename or move one of the two files." },
  }),
};
