import type { Problem } from "./errors.ts";
import { type Text, verbatim } from "./text.ts";

export const verifyText = {
  broker: verbatim("broker"),
  engine: { zh: "引擎", en: "engine" },
  engineAt: (version: string): Text => ({
    zh: `引擎（RabbitMQ ${version} 的规则）`,
    en: `engine, as RabbitMQ ${version}`,
  }),
  recorded: { zh: "实验文件里的 output", en: "the lab's output field" },
  chapter: { zh: "课文", en: "chapter" },
  at: (file: string, line: number = 1): Text => ({ zh: `见 ${file}:${line}`, en: `See ${file}:${line}` }),
  engineDiffers: (part: string): Text => ({
    zh: `引擎和 broker 在 ${part} 上不一致。`,
    en: `The engine and the broker differ on ${part}.`,
  }),
  recordDiffers: {
    zh: "实际结果和记录的输出不一致。请改正 steps 或 output。",
    en: "The result is not the recorded output. Mend the steps or the output.",
  },
  nothingRecorded: {
    zh: "还没有记录输出。核对下面的结果，无误后把它写进 output。",
    en: "No output is recorded. If the result below is right, put it under output.",
  },
  chapterDiffers: (file: string, line: number): Text => ({
    zh: `${file}:${line}: 所验证的实验都没有这条结果，下面是最接近的一条。`,
    en: `${file}:${line}: no verified lab prints this result. The closest is shown.`,
  }),
  engineOnly: { zh: "只在引擎上运行过。", en: "It ran on the engine only." },
  dependsOnVersion: (here: string, course: string): Text => ({
    zh: `结果随版本而变：broker 符合 ${here} 的规则；记录的输出属于 ${course}，只和引擎核对过。`,
    en: `It depends on the version: the broker follows the rules of ${here}. The recorded output, which is for ${course}, was checked on the engine only.`,
  }),
  unmodelled: {
    zh: "引擎不模拟它，只核对了 broker 和记录的输出。",
    en: "The engine does not model it, so only the broker and the recorded output were compared.",
  },
  provingGrader: (id: string): Text => ({ zh: `正在验证练习 ${id}`, en: `Proving grader ${id}` }),
  outcome: {
    passed: { zh: "通过", en: "ok" },
    failure: { zh: "失败", en: "FAILED" },
    skipped: { zh: "未运行", en: "not run" },
    error: { zh: "出错", en: "ERROR" },
  },
  counts: (passed: number, failed: number, skipped: number): Text => ({
    zh: [`${passed} 项通过`, failed && `${failed} 项失败`, skipped && `${skipped} 项未运行`].filter(Boolean).join("，"),
    en: [`${passed} passed`, failed && `${failed} failed`, skipped && `${skipped} not run`].filter(Boolean).join(", "),
  }),
  verdict: {
    passed: (counts: Text): Text => ({ zh: `验证通过：${counts.zh}。`, en: `Verified: ${counts.en}.` }),
    failed: (counts: Text): Text => ({ zh: `验证失败：${counts.zh}。`, en: `Not verified: ${counts.en}.` }),
    incomplete: (counts: Text): Text => ({
      zh: `验证不完整：${counts.zh}。请改用 --broker container 或 local；若可以接受，加上 --allow-skip。`,
      en: `Not verified: ${counts.en}. Use --broker container or local, or accept this with --allow-skip.`,
    }),
    "no-broker": (): Text => ({
      zh: "没有验证：引擎没有发现差异，但没有真实的 broker 就不算通过。",
      en: "Not verified: the engine found no difference, but nothing passes without a real broker.",
    }),
  },
  needsBroker: {
    cause: { zh: "keel verify 需要真实的 broker。", en: "keel verify needs a real broker." },
    next: {
      zh: "请用 --broker container、local 或 amqp:// 地址；keel doctor 会告诉你还缺什么。",
      en: "Use --broker container, local or an amqp:// URL; keel doctor says what is missing.",
    },
  } satisfies Problem,
  noResults: {
    cause: {
      zh: "这篇课文里没有找到实验输出，无从核对。",
      en: "No lab output was found in this text, so there is nothing to check.",
    },
    next: {
      zh: "请把 keel lab 打印的结果行原样贴进课文，并存成纯文本或 Markdown。",
      en: "Paste result lines into it as keel lab prints them, and save it as plain text or Markdown.",
    },
  } satisfies Problem,
};
