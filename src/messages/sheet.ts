import type { Problem } from "./errors.ts";
import { quote, type Text } from "./text.ts";

const START: Text = {
  zh: "请确认选对了文件。新的答题卡可以用 keel start 生成。",
  en: "Check that it is the right file. keel start writes a new sheet.",
};

export const sheetText = {
  noneHere: {
    cause: { zh: "当前文件夹里没有答题卡。", en: "There is no answer sheet in this folder." },
    next: {
      zh: "请给出文件名，或先运行 keel start 01 --student 学号 生成一张。",
      en: "Name the file, or write one with keel start 01 --student NUMBER.",
    },
  },
  severalHere: (files: string[]): Problem => ({
    cause: { zh: "当前文件夹里有不止一张答题卡。", en: "There is more than one answer sheet in this folder." },
    next: {
      zh: `请指明是哪一张：${files.slice(0, 10).join("、")}`,
      en: `Name one of them: ${files.slice(0, 10).join(", ")}`,
    },
  }),
  empty: { cause: { zh: "文件里没有内容。", en: "The file has nothing in it." }, next: START },
  noAnswers: {
    cause: {
      zh: "这不是答题卡：找不到 `answers:` 这一行。",
      en: "This is not an answer sheet: it has no `answers:` line.",
    },
    next: START,
  },
  noLab: {
    cause: { zh: "答题卡没有写明是哪个实验。", en: "The sheet does not say which lab it is for." },
    next: { zh: '请在开头加一行，例如 lab: "01"。', en: 'Add a line such as lab: "01" at the top.' },
  },
  twice: (field: string): Problem => ({
    cause: {
      zh: `${quote(field)} 写了两次，而且不一样。`,
      en: `${quote(field)} is given twice, with different values.`,
    },
    next: { zh: "请只保留正确的那一行；一个文件只放一张答题卡。", en: "Keep the right line. A file holds one sheet." },
  }),
  format: (version: string): Problem => ({
    cause: {
      zh: `这个版本的 keel 读不了 format 为 ${quote(version)} 的文件。`,
      en: `This release of keel cannot read format ${quote(version)}.`,
    },
    next: { zh: "请升级 keel。", en: "Upgrade keel." },
  }),
  tooLong: (limit: number): Problem => ({
    cause: { zh: `答题卡超过了 ${limit} 行的上限。`, en: `The sheet is longer than the limit of ${limit} lines.` },
    next: START,
  }),
  alias: (name: string): Problem => ({
    cause: { zh: `答题卡不能使用 YAML 别名（*${name}）。`, en: `A sheet may not use YAML aliases (*${name}).` },
    next: { zh: "请把内容直接写出来。", en: "Write the values out in full." },
  }),
};

export const syntaxText = {
  tooLong: (limit: number): Problem => ({
    cause: {
      zh: `这道题的答案超过了 ${limit} 个字符的上限。`,
      en: `This answer is longer than the limit of ${limit} characters.`,
    },
    next: { zh: "请删去多余的内容。", en: "Remove what does not belong." },
  }),
  unclosed: (mark: string): Problem => ({
    cause: { zh: `${mark} 没有闭合。`, en: `The ${mark} is never closed.` },
    next: { zh: "请补上配对的括号或引号。", en: "Add the bracket or quote that closes it." },
  }),
  unexpected: (mark: string): Problem => ({
    cause: { zh: `这里不该出现 ${quote(mark)}。`, en: `${quote(mark)} is not expected here.` },
    next: {
      zh: "请检查逗号、括号和引号，列表写成 [a, b]。",
      en: "Check the commas, brackets and quotes. A list is [a, b].",
    },
  }),
  noColon: (name: string): Problem => ({
    cause: { zh: `${quote(name)} 后面少了冒号。`, en: `There is no colon after ${quote(name)}.` },
    next: { zh: "请写成“名称: 值”。", en: "Write it as `name: value`." },
  }),
  conflict: (name: string, earlier: number): Problem => ({
    cause: {
      zh: `${quote(name)} 写了两次（另一处在第 ${earlier} 行），内容不同。`,
      en: `${quote(name)} appears twice (also on line ${earlier}), with different answers.`,
    },
    next: { zh: "请只保留一处。", en: "Keep one of them." },
  }),
};
