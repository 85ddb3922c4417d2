import type { Problem } from "./errors.ts";
import { inBoth, quote, type Text } from "./text.ts";

/** The kinds of thing on the attention list, most urgent first. */
export const CONCERNS = {
  "stale-mark": { zh: "评分后答案变了", en: "Answer changed since it was marked" },
  "unused-mark": { zh: "没用上的人工评分", en: "Mark that fits nothing" },
  export: { zh: "回填的成绩表", en: "Filled-in copy" },
  mismatch: { zh: "身份对不上", en: "Identity does not match" },
  namesakes: { zh: "同名同姓", en: "Namesakes" },
  withheld: { zh: "总分暂扣", en: "Total withheld" },
  unreadable: { zh: "无法读取", en: "Unreadable" },
  "not-on-roster": { zh: "不在名单上", en: "Not on the roster" },
  invalid: { zh: "答案读不懂", en: "Answer not understood" },
  attempts: { zh: "交了多份", en: "Several attempts" },
  blank: { zh: "白卷", en: "Blank sheet" },
  unconfirmed: { zh: "身份未经核实", en: "Identity not confirmed" },
} satisfies Record<string, Text>;

export interface Concern {
  kind: keyof typeof CONCERNS;
  text: Text;
}

function concern(kind: Concern["kind"], zh: string, en: string): Concern {
  return { kind, text: { zh, en } };
}

const NAME_THE_SALT: Text = {
  zh: "请用 --salt 指定 keel assign 保存的 keel-salt-*.json。",
  en: "Name the keel-salt-*.json that keel assign saved, with --salt.",
};

export const attentionText = {
  mismatch: (typed: string, number: string): Concern =>
    concern(
      "mismatch",
      `答题卡里写的学号是 ${typed}，提交者的学号是 ${number}。以提交者为准。`,
      `The sheet says ${typed}, but it was handed in by ${number}, whose row it is.`,
    ),
  otherPath: (typed: string, inPath: string): Concern =>
    concern(
      "mismatch",
      `答题卡里写的学号是 ${typed}，文件名里的却是 ${inPath}。`,
      `The sheet says ${typed}, but its path says ${inPath}.`,
    ),
  otherName: (given: string, listed: string): Concern =>
    concern(
      "mismatch",
      `提交上的姓名是 ${given}，名单上这个学号是 ${listed}。`,
      `It is signed ${given}, but the roster gives this number to ${listed}.`,
    ),
  contested: (number: string): Concern =>
    concern(
      "mismatch",
      `这份提交指向学号 ${number}，但这个学号另有其人，或也被别人填写了。`,
      `It points to the number ${number}, which is someone else's or was also given by someone else.`,
    ),
  severalNumbers: (numbers: readonly string[]): Concern =>
    concern(
      "mismatch",
      `同一份提交里有多个学号：${numbers.slice(0, 5).join("、")}。`,
      `One submission holds several student numbers: ${numbers.slice(0, 5).join(", ")}.`,
    ),
  namesakes: (name: string, ids: readonly string[]): Concern =>
    concern(
      "namesakes",
      `名单上叫 ${name} 的不止一人（${ids.slice(0, 5).join("、")}），只能靠答题卡里的学号区分。`,
      `The roster has several students called ${name} (${ids.slice(0, 5).join(", ")}); only the number on the sheet tells them apart.`,
    ),
  unconfirmed: (name: string): Concern =>
    concern(
      "unconfirmed",
      `平台上的姓名 ${name} 无法与名单比对，按答题卡里的学号记分。`,
      `The platform's name ${name} cannot be compared with the roster, so the number on the sheet was used.`,
    ),
  noNumber: concern("unconfirmed", "答题卡里没有写学号。", "The sheet gives no student number."),
  notOnRoster: concern("not-on-roster", "名单上没有这名学生。", "The roster does not list this student."),
  blank: concern("blank", "一道题都没有作答，可能交错了文件。", "Nothing is answered; it may be the wrong file."),
  invalid: (exercise: string, feedback: Text): Concern => ({
    kind: "invalid",
    text: inBoth((lang) => `${exercise}: ${feedback[lang]}`),
  }),
  unread: (line: number, note: Text): Concern =>
    concern(
      "invalid",
      `有题目算作未作答。第 ${line} 行：${note.zh}`,
      `An exercise counts as unanswered. Line ${line}: ${note.en}`,
    ),
  attempts(score: number | null, others: readonly { file: string | null; score: number | null }[]): Concern {
    const list = others.map((other) => `${other.file} (${other.score ?? "-"})`).join(", ");
    return concern(
      "attempts",
      `计入的是这一份（${score ?? "-"}），未计入：${list}`,
      `This one counts (${score ?? "-"}), and these do not: ${list}`,
    );
  },
  staleMark: (exercise: string, line: number): Concern =>
    concern(
      "stale-mark",
      `${exercise} 的答案在人工评分之后变了。marks.csv 第 ${line} 行仍然有效；请在为新答案添加的那一行里重新评分。`,
      `The answer to ${exercise} has changed since it was marked. Row ${line} of marks.csv still counts; mark it again in the row added for the new answer.`,
    ),
  unusedMark: (line: number, student: string, lab: string, exercise: string): Concern =>
    concern(
      "unused-mark",
      `marks.csv 第 ${line} 行没有用上：本次批改里没有学号 ${student}、实验 ${lab || "?"} 的 ${quote(exercise)}。`,
      `Row ${line} of marks.csv was not used: this run has no ${quote(exercise)} for student ${student} in lab ${lab || "?"}.`,
    ),
  noColumn: (lab: string): Concern =>
    concern(
      "export",
      `这张表只有一列成绩，实验 ${lab} 没有填入。需要时请加 --lab ${lab} 单独批改。`,
      `The file has one column of marks, so lab ${lab} is not in it. Grade it alone with --lab ${lab}.`,
    ),
  otherScale: (heading: string, stated: number, scale: number): Concern =>
    concern(
      "export",
      `${heading} 的满分是 ${stated}，而 --scale 是 ${scale}。`,
      `${heading} is out of ${stated}, but --scale is ${scale}.`,
    ),
  formulaCell: (heading: string): Concern =>
    concern(
      "export",
      `${heading} 一栏是公式，成绩没有填入。请用 --column 另选一列。`,
      `${heading} holds a formula, so the mark was not filled in. Choose another with --column.`,
    ),
  keptCell: (heading: string, value: string): Concern =>
    concern(
      "export",
      `${heading} 一栏原有的 ${value} 保持不变，这不是 keel 给的分。`,
      `${heading} already held ${value}, which was left as it is; it is not keel's mark.`,
    ),

  reason: ({ cause, next }: Problem, line: number | undefined): Text => ({
    zh: `${line ? `第 ${line} 行：` : ""}${cause.zh}${next.zh}`,
    en: `${line ? `Line ${line}: ` : ""}${cause.en} ${next.en}`,
  }),
  disputed: (score: number | null, max: number): Text => ({
    zh: `无法确定这是谁的作业，暂不记分（卷面 ${score ?? "-"}/${max}）。核实后请在 marks.csv 里填写总分。`,
    en: `It is not sure whose work this is, so it is not credited (it would score ${score ?? "-"}/${max}). Once you know, enter the total in marks.csv.`,
  }),
  afterWithheld: {
    "salt-missing": NAME_THE_SALT,
    "salt-wrong": NAME_THE_SALT,
    "not-assigned": {
      zh: "如果本来就要批改练习卷，请加 --practice。",
      en: "To grade practice sheets on purpose, add --practice.",
    },
  } as Partial<Record<string, Text>>,
  perhapsUnreadable: {
    zh: "这名学生另有一份无法读取的提交。",
    en: "This student also handed in something unreadable.",
  },
  supersededBy: (file: string): Text => ({ zh: `计入的是 ${file}。`, en: `${file} counts instead.` }),
};
