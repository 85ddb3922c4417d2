import type { Grader } from "../course/grader.ts";
import { questionText } from "../messages/questions.ts";
import type { Lang } from "../messages/text.ts";
import { wrapAt } from "../messages/wrap.ts";
import { SHEET_FORMAT } from "../sheet/read.ts";
import { indented } from "../sheet/replace.ts";
import { spellValue } from "../sheet/topology.ts";
import type { Draw } from "./draw.ts";
import { type Question, questionsFor } from "./questions.ts";
import { stampFor } from "./stamp.ts";

export type Holder = Draw & { name?: string };

const COLUMNS = 80;
const MAX_WRAPPED = 5000;

/** A new sheet, which carries its questions. With a salt it is an assigned one. */
export function writeSheet(grader: Grader, holder: Holder, lang: Lang): string {
  return sheetWith(grader, holder, lang, ({ starter }) => starter);
}

/** A sheet with full marks, but for the `answers` that are given. An empty one is left blank. */
export function solvedSheet(grader: Grader, holder: Holder, lang: Lang, answers: Record<string, string> = {}): string {
  return sheetWith(grader, holder, lang, (question) => (answers[question.id] ?? question.solution) || question.starter);
}

function sheetWith(grader: Grader, holder: Holder, lang: Lang, answerTo: (question: Question) => string): string {
  const { student, name, salt } = holder;
  const quoted = (text: string): string => spellValue(text).replace(/^[^"].*/, '"$&"');
  const lines = [
    ...comment(questionText.header(grader.id, grader.title, grader.rabbitmq, Boolean(salt))[lang], ""),
    `format: ${SHEET_FORMAT}`,
    `lab: ${quoted(grader.id)}`,
    `student: ${quoted(student)}`,
    ...(name ? [`name: ${quoted(name)}`] : []),
    `questions: ${stampFor(grader, holder)}`,
    "answers:",
  ];
  for (const [index, question] of questionsFor(grader, holder).entries()) {
    const { id, kind, title, points, prompt } = question;
    const answer = answerTo(question);
    const isInline = kind === "choice" && answer !== "" && !answer.includes("\n");
    lines.push(
      "",
      ...comment(`${questionText.heading(index + 1, title, kind, points)[lang]}\n${prompt[lang]}`, "  "),
      `  ${id}:${kind === "explain" ? " |" : isInline ? ` ${answer}` : ""}`,
      ...(isInline ? [] : indented(answer, "    ")),
    );
  }
  return `${lines.join("\n")}\n`;
}

/** Most prose is the same on every sheet of a class, and wrapping it is slow. */
const wrapped = new Map<string, string>();

function comment(text: string, margin: string): string[] {
  const marked = (line: string): string => `${margin}# ${line}`.trimEnd();
  return text.split(/\r\n?|\n/).map((line) => {
    if (line.startsWith(" ")) return marked(line);
    let prose = wrapped.get(margin + line);
    if (prose === undefined) {
      const [letter = ""] = /^[A-Z]\) /.exec(line) ?? [];
      const columns = COLUMNS - margin.length - "# ".length;
      prose = wrapAt(line.slice(letter.length), letter && `  ${letter}`, columns)
        .map(marked)
        .join("\n");
      if (wrapped.size >= MAX_WRAPPED) wrapped.clear();
      wrapped.set(margin + line, prose);
    }
    return prose;
  });
}
