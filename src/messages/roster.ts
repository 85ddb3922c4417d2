import type { Problem } from "./errors.ts";
import { suggest } from "./nearest.ts";
import { quote } from "./text.ts";

export const rosterText = {
  notAWorkbook: {
    cause: {
      zh: "读不了这个表格：它是旧的 .xls 格式、有密码或已损坏。",
      en: "This spreadsheet cannot be read: it is an old .xls, has a password, or is damaged.",
    },
    next: { zh: "请用 Excel 或 WPS 另存为 .xlsx 或 .csv。", en: "Save it again as .xlsx or .csv." },
  },
  openQuote: {
    cause: { zh: "这一行的引号没有配对。", en: "A quotation mark in this row has no partner." },
    next: {
      zh: "请删掉多余的引号，或用表格软件重新保存。",
      en: "Remove it, or save the file again from a spreadsheet.",
    },
  },
  noHeader: {
    cause: { zh: "找不到学号所在的列。", en: "No column of student numbers was found." },
    next: { zh: "请把那一列的表头写成“学号”。", en: 'Head that column "Student ID" or "学号".' },
  },
  sideBySide: {
    cause: { zh: "表头里有不止一列学号。", en: "The header has more than one column of student numbers." },
    next: {
      zh: "请把并排的名单改成上下排列，每行一名学生。",
      en: "Put lists that stand side by side one below the other.",
    },
  },
  nobody: {
    cause: { zh: "名单里没有学生。", en: "The roster lists no students." },
    next: { zh: "请在表头下面每行写一名学生。", en: "List one student in each row below the header." },
  },
  rounded: (number: string): Problem => ({
    cause: {
      zh: `学号 ${quote(number)} 被表格软件改成了科学计数法，末尾几位已经丢失。`,
      en: `A spreadsheet has rounded the student number ${quote(number)}, and its last digits are lost.`,
    },
    next: {
      zh: "请把这一列设为“文本”格式，再从原始名单粘贴学号。",
      en: "Format the column as text, and paste the numbers again from the original list.",
    },
  }),
  numberTwice: (number: string, one: string, other: string): Problem => ({
    cause: {
      zh: `学号 ${number} 出现了两次：${one} 和 ${other}。`,
      en: `The student number ${number} is listed twice, for ${one} and for ${other}.`,
    },
    next: { zh: "请改正其中一个。", en: "Correct one of the two." },
  }),
  noNumber: (name: string): Problem => ({
    cause: { zh: `${name} 没有学号，无法出题。`, en: `${name} has no student number to draw a sheet from.` },
    next: { zh: "请补上学号，或删掉这一行。", en: "Fill in the number, or remove the row." },
  }),
  noColumn: (heading: string, headings: readonly string[]): Problem => ({
    cause: { zh: `名单里没有 ${quote(heading)} 这一列。`, en: `The roster has no column ${quote(heading)}.` },
    next: suggest(heading, headings),
  }),
  columnForSeveral: (labs: readonly string[]): Problem => ({
    cause: {
      zh: `这一列只能填一个实验的成绩，而提交里有实验 ${labs.join("、")}。`,
      en: `That column holds the marks of one lab, but the submissions are for labs ${labs.join(", ")}.`,
    },
    next: { zh: `请用 --lab ${labs[0]} 指定一个。`, en: `Choose one, as in --lab ${labs[0]}.` },
  }),
};
