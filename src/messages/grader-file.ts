import type { Problem } from "./errors.ts";
import { quote, type Text } from "./text.ts";

export const graderFileText = {
  badWord: { zh: "只能使用小写字母 a 到 z。", en: "Use only the small letters a to z." },
  declarationsOnly: { zh: "这里只能写 exchange、queue 和 bind。", en: "Only exchange, queue and bind may stand here." },
  exactlyOrBounds: {
    zh: "要么写 exactly，要么写 must、never（至少一个）。",
    en: "Give either exactly, or one or both of must and never.",
  },
  statedOrComputed: { zh: "每个选项要写 correct 或 when 之一。", en: "An option has either correct or when." },
  twice: (id: string): Problem => ({
    cause: { zh: `有两道题都叫 ${quote(id)}。`, en: `Two exercises are called ${quote(id)}.` },
    next: { zh: "请给其中一道改名。", en: "Rename one of them." },
  }),
  bareKey: {
    cause: { zh: "只写了 key，看不出它绑定的是什么。", en: "A key alone does not say what it binds." },
    next: {
      zh: "请加上 between: {source, queue}，或者写成完整的 bind 步骤。",
      en: "Add between: {source, queue}, or write a whole bind step.",
    },
  },
  undrawn: (name: string): Problem => ({
    cause: {
      zh: `题目用到了 $${name}，但 draw 里没有它。`,
      en: `The exercise uses $${name}, which draw does not list.`,
    },
    next: { zh: `请在 draw 里加上 ${name}: 词表名。`, en: `Add ${name} to draw, with the name of a word list.` },
  }),
  tooFewWords: (list: string): Problem => ({
    cause: {
      zh: `词表 ${quote(list)} 不够让每个占位符各取一个不同的词。`,
      en: `The list ${quote(list)} is too short to give each placeholder a word of its own.`,
    },
    next: { zh: "请往词表里加词。", en: "Add words to the list." },
  }),
};

const ANSWERS = {
  blank: { zh: "空白答案", en: "a blank" },
  solution: { zh: "参考答案", en: "the solution" },
  everything: { zh: "把所有候选项都写上", en: "listing everything" },
};

/** What `keel verify` finds wrong with an exercise. */
export const graderCheckText = {
  answers: ANSWERS,
  scores: (what: keyof typeof ANSWERS, student: string, score: number, due: number, feedback: Text): Text => ({
    zh: `学号 ${student}：${ANSWERS[what].zh}得 ${score} 分，应得 ${due} 分。\n${feedback.zh}`,
    en: `For student ${student}, ${ANSWERS[what].en} scores ${score} and should score ${due}.\n${feedback.en}`,
  }),
  noMistake: (id: string): Text => ({
    zh: `没有名为 ${quote(id)} 的误解。`,
    en: `No misconception is called ${quote(id)}.`,
  }),
  notBroken: {
    zh: "broken 已经满足要求，没有什么可修的。",
    en: "What is called broken meets the requirements already.",
  },
  differs: (student: string, row: string, engine: string[], broker: string[]): Text => ({
    zh: `学号 ${student} 的 ${row}：引擎给出 [${engine.join(", ")}]，broker 给出 [${broker.join(", ")}]。`,
    en: `For student ${student}, ${row} is [${engine.join(", ")}] on the engine and [${broker.join(", ")}] on the broker.`,
  }),
};
