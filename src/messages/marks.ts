import type { Problem } from "./errors.ts";
import { quote, type Text } from "./text.ts";

/** The columns of marks.csv, in order. They are part of its format: either language is read back. */
export const MARKS_HEADINGS = {
  lab: { zh: "实验", en: "lab" },
  exercise: { zh: "题号", en: "exercise" },
  title: { zh: "题目", en: "title" },
  student: { zh: "学号", en: "student" },
  name: { zh: "姓名", en: "name" },
  answer: { zh: "答案", en: "answer" },
  computed: { zh: "自动评分", en: "computed" },
  max: { zh: "满分", en: "max" },
  mark: { zh: "给分", en: "mark" },
  comment: { zh: "评语", en: "comment" },
  note: { zh: "提示", en: "note" },
  key: { zh: "校验（勿改）", en: "key" },
} satisfies Record<string, Text>;

export const marksText = {
  noHeader: {
    cause: {
      zh: "找不到“题号”“学号”“给分”这几列。",
      en: 'The columns "exercise", "student" and "mark" were not found.',
    },
    next: {
      zh: "请恢复表头；如果这不是 keel 的评分表，请把它移走。",
      en: "Restore the header, or move the file away if it is not keel's.",
    },
  },
  notAMark: (text: string): Problem => ({
    cause: { zh: `${quote(text)} 不是分数。`, en: `${quote(text)} is not a mark.` },
    next: {
      zh: "请填 0 或正数，如 1.5；文字请写在“评语”一栏。",
      en: 'Write a number such as 0 or 1.5, and put words under "comment".',
    },
  }),
  tooHigh: (mark: number, max: number): Problem => ({
    cause: { zh: `给分 ${mark} 超过了满分 ${max}。`, en: `The mark ${mark} is above the maximum of ${max}.` },
    next:
      max === 0
        ? {
            zh: "简答题默认不计分。要计分，请加 --prose。",
            en: "Prose carries no points by default. Add --prose to count it.",
          }
        : {
            zh: "请改正。分数按原始分填写，不按 --scale。",
            en: "Correct it. Marks are in the grader's points, before --scale.",
          },
  }),
  twice: (line: number): Problem => ({
    cause: { zh: `第 ${line} 行给同一个答案打了不同的分。`, en: `Row ${line} gives the same answer another mark.` },
    next: { zh: "请清空其中一个。", en: "Clear one of the two." },
  }),
  incomplete: {
    cause: {
      zh: "这一行有分数或评语，但缺少学号或题号。",
      en: "This row has a mark or comment, but no student or exercise.",
    },
    next: { zh: "请补上；改总分时题号写 total。", en: 'Fill them in; for the whole sheet, the exercise is "total".' },
  },
  rounded: (number: string): Problem => ({
    cause: {
      zh: `学号被表格软件改成了 ${number}，看不出是谁。`,
      en: `A spreadsheet has rounded the student number to ${number}.`,
    },
    next: { zh: "请把单元格设为“文本”格式，再输入一次。", en: "Format the cell as text, and type the number again." },
  }),
  savedAsWorkbook: {
    cause: {
      zh: "keel 只读取 marks.csv，这个文件里的分数不会生效。",
      en: "keel reads only marks.csv, so the marks in this file would not count.",
    },
    next: {
      zh: "请把它另存为 marks.csv，再把 marks.xlsx 移走。",
      en: "Save it as marks.csv, then move marks.xlsx away.",
    },
  },
  changed: (mark: number | undefined): Text => ({
    zh: `答案已变，请重新评分（原来给分：${mark ?? "无"}）`,
    en: `The answer has changed; mark it again (earlier mark: ${mark ?? "none"})`,
  }),
};
