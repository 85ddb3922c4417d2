import type { Problem } from "./errors.ts";
import { quote } from "./text.ts";

export const labFileText = {
  badName: {
    zh: "只能用小写字母、数字和 . _ -，因为它要写在 --only 后面。",
    en: "use only lower-case letters, digits and . _ -, since it is typed after --only.",
  },
  badVersion: { zh: "应当是 4.3.6 这样的版本号。", en: "must be a version such as 4.3.6." },
  newer: (version: number): Problem => ({
    cause: {
      zh: `这个实验用的是第 ${version} 版格式，当前的 keel 还不认识。`,
      en: `This lab is in format version ${version}, which is newer than this keel.`,
    },
    next: { zh: "请升级 keel。", en: "Upgrade keel." },
  }),
  cutShort: {
    cause: {
      zh: "这句话里的 # 被 YAML 当成了注释，它后面的文字会丢失。",
      en: "YAML takes the # in this sentence for a comment, and the rest of it would be lost.",
    },
    next: {
      zh: "请给整句加上引号；如果确实是注释，请另起一行。",
      en: "Put quotes around the sentence or, if it is a comment, give that a line of its own.",
    },
  },
  twice: (name: string): Problem => ({
    cause: { zh: `有两个小实验都叫 ${quote(name)}。`, en: `Two experiments are named ${quote(name)}.` },
    next: { zh: "请给其中一个改名。", en: "Rename one of them." },
  }),
};
