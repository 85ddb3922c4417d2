import type { Problem } from "./errors.ts";
import { suggest } from "./nearest.ts";
import { quote, type Text } from "./text.ts";

const QUOTE_WILDCARDS: Text = {
  zh: '以 * 或 # 开头的值要加引号，例如 "*.error"；空字符串写成 ""。',
  en: 'Put quotes around a value that starts with * or #, as in "*.error", and write an empty one as "".',
};

const MEND: Text = { zh: "请修改这一行后重试。", en: "Mend this line and try again." };

const TYPES: Record<string, Text> = {
  string: { zh: "一段文字", en: "text" },
  number: { zh: "一个数字", en: "a number" },
  int: { zh: "一个整数", en: "a whole number" },
  boolean: { zh: " true 或 false", en: "true or false" },
  array: { zh: "一个列表", en: "a list" },
};

const MAPPING: Text = { zh: "一组“名称: 值”", en: "a set of `name: value` fields" };

export const documentText = {
  syntax: (detail: string): Problem => ({
    cause: { zh: `不是合法的 YAML 或 JSON：${detail}`, en: `This is not valid YAML or JSON: ${detail}` },
    next: {
      zh: `请检查缩进（用空格）、括号和引号。${QUOTE_WILDCARDS.zh}`,
      en: `Check the indentation (spaces only), brackets and quotes. ${QUOTE_WILDCARDS.en}`,
    },
  }),
  tooDeep: (limit: number): Problem => ({
    cause: {
      zh: `嵌套超过 ${limit} 层，或别名展开后太大。`,
      en: `It nests more than ${limit} levels deep, or its aliases expand too far.`,
    },
    next: { zh: "请直接写出内容，少用嵌套和别名。", en: "Write it out plainly, with less nesting and fewer aliases." },
  }),
  unknownField: (name: string, known: readonly string[]): Problem => ({
    cause: { zh: `不认识 ${quote(name)}。`, en: `${quote(name)} is not known here.` },
    next: known.length > 0 ? suggest(name, known) : MEND,
  }),
  missing: (field: string): Problem => ({
    cause: { zh: `缺少 ${quote(field)}。`, en: `${quote(field)} is missing.` },
    next: { zh: "请补上这个字段。", en: "Add that field." },
  }),
  wrongType: (field: string, expected: string): Problem => {
    const type = TYPES[expected] ?? MAPPING;
    return {
      cause: { zh: `${quote(field)} 应当是${type.zh}。`, en: `${quote(field)} must be ${type.en}.` },
      next: expected === "string" ? QUOTE_WILDCARDS : MEND,
    };
  },
  notAmong: (field: string, value: string, allowed: string[]): Problem => ({
    cause: { zh: `${quote(field)} 不能是 ${quote(value)}。`, en: `${quote(field)} cannot be ${quote(value)}.` },
    next: suggest(value, allowed),
  }),
  outOfRange: (field: string, side: "least" | "most", bound: number): Problem => ({
    cause: {
      zh: `${quote(field)}（或它的长度）${side === "least" ? "至少" : "至多"}是 ${bound}。`,
      en: `${quote(field)} (or its length) must be at ${side} ${bound}.`,
    },
    next: MEND,
  }),
  invalid: (field: string, why: Text): Problem => ({
    cause: { zh: `${quote(field)}：${why.zh}`, en: `${quote(field)}: ${why.en}` },
    next: MEND,
  }),
};
