import type { Problem } from "./errors.ts";
import type { Text } from "./text.ts";

export const STANDINGS = {
  graded: { zh: "已批改", en: "graded" },
  waiting: { zh: "等待人工评分", en: "waits for a mark" },
  "by-hand": { zh: "教师给分", en: "marked by hand" },
  withheld: { zh: "总分暂扣", en: "withheld" },
  unreadable: { zh: "无法读取", en: "unreadable" },
  superseded: { zh: "已被取代", en: "superseded" },
  missing: { zh: "未交", en: "missing" },
} satisfies Record<string, Text>;

export const classText = {
  student: { zh: "学号", en: "Student ID" },
  name: { zh: "姓名", en: "Name" },
  labColumn: { zh: "实验", en: "Lab" },
  score: { zh: "得分", en: "Score" },
  status: { zh: "状态", en: "Status" },
  file: { zh: "文件", en: "File" },
  total: { zh: "总分", en: "Total" },
  remarks: { zh: "备注", en: "Remarks" },
  before: { zh: "原来", en: "Before" },
  after: { zh: "现在", en: "After" },
  gradebook: { zh: "成绩", en: "Gradebook" },
  late: { zh: "迟交", en: "late" },
  attention: { zh: "需要你处理", en: "Needs your attention" },
  seeAttention: { zh: "见待处理清单", en: "see the attention list" },
  reading: { zh: "正在读取", en: "Reading" },
  grading: { zh: "正在批改", en: "Grading" },
  lab: (id: string): Text => ({ zh: `实验 ${id}`, en: `Lab ${id}` }),
  line: (line: number, text: Text): Text => ({ zh: `第 ${line} 行：${text.zh}`, en: `Line ${line}: ${text.en}` }),
  students: (count: number): Text => ({ zh: `${count} 人`, en: count === 1 ? "1 student" : `${count} students` }),
  average: (mean: number, median: number, max: number): Text => ({
    zh: `平均 ${mean}，中位数 ${median}，满分 ${max}`,
    en: `mean ${mean}, median ${median}, out of ${max}`,
  }),
  commonest: (count: number, text: Text): Text => ({
    zh: `最常见的误解（${count} 人）：${text.zh}`,
    en: `Most common misconception (${count}): ${text.en}`,
  }),
  showAgain: { zh: "再演示一遍：", en: "Show again: " },
  more: (count: number, file: string): Text => ({
    zh: `……还有 ${count} 条，见 ${file}`,
    en: `… and ${count} more in ${file}`,
  }),
  moved: (count: number): Text => ({
    zh: `和上次相比，${count} 个分数变了：`,
    en: `Scores that moved since the last run: ${count}`,
  }),
  waiting: (count: number): Text => ({
    zh: `${count} 个总分还在等人工评分。请填写 --out 文件夹里的 marks.csv，再批改一次。`,
    en: `Totals that wait for a mark: ${count}. Fill in marks.csv in the --out folder, and grade again.`,
  }),
  report: { zh: "班级报告", en: "Report" },
  feedback: { zh: "学生反馈", en: "Feedback" },
  marks: { zh: "人工评分", en: "Your marks" },
  upload: { zh: "回填名单", en: "To upload" },
  filledColumn: (lab: string, heading: string, outOf: number): Text => ({
    zh: `实验 ${lab} 填在“${heading}”一列，满分 ${outOf}`,
    en: `lab ${lab} is in the column "${heading}", out of ${outOf}`,
  }),
  badScale: (scale: string): Problem => ({
    cause: { zh: `--scale 需要一个正数，而不是 ${scale}。`, en: `--scale needs a positive number, not ${scale}.` },
    next: { zh: "例如 --scale 100。", en: "For example, --scale 100." },
  }),
};

export const outputText = {
  notOwn(names: readonly string[]): Problem {
    const list = names.slice(0, 8).join(", ") + (names.length > 8 ? ", …" : "");
    return {
      cause: {
        zh: `这些文件不是 keel 写的，或者之后被改过，keel 不会覆盖：${list}。文件夹没有任何改动。`,
        en: `keel will not overwrite what it did not write, or what was edited since: ${list}. Nothing was changed.`,
      },
      next: {
        zh: "请把它们改名、移走或删除，再批改一次。要改分，请写在 marks.csv 里。",
        en: "Rename, move or delete them, and grade again. To change a mark, put it in marks.csv.",
      },
    };
  },
  savedMeanwhile: {
    cause: {
      zh: "这个文件在批改过程中被保存过。文件夹没有任何改动。",
      en: "This file was saved while keel was grading. Nothing was changed.",
    },
    next: { zh: "请再批改一次。", en: "Grade again." },
  },
  waiting: { zh: "另一个 keel 正在写这个文件夹，等它结束", en: "Waiting for another keel to finish with this folder" },
};
