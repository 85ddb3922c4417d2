import { type Exercise, type Grader, loadGrader } from "../course/grader.ts";
import type { Rules } from "../engine/rules.ts";
import { readText } from "../files/read.ts";
import { checkText } from "../messages/check.ts";
import { documentText } from "../messages/documents.ts";
import { InputError } from "../messages/errors.ts";
import { gradingText, withheldText } from "../messages/grading.ts";
import { type Answer, isEmpty } from "../sheet/answers.ts";
import { parseBlock } from "../sheet/block.ts";
import { fieldsOf } from "../sheet/fields.ts";
import { AnswerError } from "../sheet/node.ts";
import { MAX_SHEET_BYTES, readSheet, type Sheet } from "../sheet/read.ts";
import { readTopology } from "../sheet/topology.ts";
import { gradeSheet } from "./grade.ts";
import { layoutOf, locateAnswers } from "./layout.ts";
import { type Question, questionsFor } from "./questions.ts";
import type { Note, SheetResult } from "./result.ts";
import { isAssigned, stampFault } from "./stamp.ts";
import { readSample } from "./witness.ts";

export interface CheckOptions {
  course?: string;
  rules?: Rules;
  reveal: boolean;
}

export interface Practice {
  assigned: false;
  result: SheetResult;
  questions: Question[];
}

/** All that can be said of an assigned sheet without its salt. */
export interface Proofreading {
  assigned: true;
  lab: string;
  student: string;
  faults: Note[];
  unanswered: string[];
}

export async function checkFile(
  file: string,
  { course, rules, reveal }: CheckOptions,
): Promise<Practice | Proofreading> {
  const sheet = readSheet(readText(file, MAX_SHEET_BYTES), file);
  const grader = await loadGrader(sheet.lab, course);
  if (isAssigned(sheet)) {
    if (reveal) throw new InputError(checkText.noReveal, { file });
    return proofread(sheet, grader);
  }
  const result = gradeSheet(sheet, grader, { rules, discreet: !reveal });
  return { assigned: false, result, questions: questionsFor(grader, { student: result.student, rules }) };
}

export function passes(checked: Practice | Proofreading): boolean {
  if (checked.assigned) return checked.faults.length === 0;
  const { withheld, exercises } = checked.result;
  return !withheld && exercises.every(({ status, max }) => status === "correct" || status === "manual" || max === 0);
}

function proofread(sheet: Sheet, grader: Grader): Proofreading {
  const { student = "", stamp = "", answersLine } = sheet;
  const { answers, notes: faults } = locateAnswers(sheet, grader);
  const reason = student === "" ? "no-student" : stampFault(stamp, grader, { student }, true);
  if (reason) faults.push({ line: answersLine - 1, text: withheldText[reason] });
  const unanswered: string[] = [];
  for (const exercise of reason ? [] : grader.exercises) {
    const answer = answers.get(exercise.id);
    try {
      if (!answer || isEmpty(answer)) unanswered.push(exercise.id);
      else readShape(exercise, answer, layoutOf(grader).get(exercise.id));
    } catch (error) {
      if (!(error instanceof AnswerError)) throw error;
      faults.push({ line: error.line, text: gradingText.problem(error.problem) });
    }
  }
  return { assigned: true, lab: grader.id, student, faults: faults.sort((a, b) => a.line - b.line), unanswered };
}

/** Throws what grading would throw on any draw. */
function readShape(exercise: Exercise, answer: Answer, rowNames: RegExp | undefined): void {
  if (exercise.kind === "explain") return;
  const node = parseBlock(answer);
  if (exercise.kind === "design" || exercise.kind === "repair") readTopology(node, exercise.between);
  if (exercise.kind === "witness") readSample(exercise, node);
  if (exercise.kind !== "predict" || node.kind !== "map") return;
  for (const [name, { line }] of fieldsOf(node, exercise.id)) {
    if (!rowNames?.test(name)) throw new AnswerError(documentText.unknownField(name, []), line);
  }
}
