import type { Exercise, Grader } from "../course/grader.ts";
import { rulesFor } from "../engine/rules.ts";
import { KEEL_VERSION } from "../files/installation.ts";
import { gradingText, joinLines, withheldText } from "../messages/grading.ts";
import { type Answer, isEmpty, typedText } from "../sheet/answers.ts";
import type { Sheet } from "../sheet/read.ts";
import { type Draw, diceFor, drawLetters, drawWords } from "./draw.ts";
import { judge } from "./judge.ts";
import { locateAnswers } from "./layout.ts";
import type { Context, ExerciseResult, Judgement, SheetResult, Withheld } from "./result.ts";
import { judgeDrawn } from "./shared-judgement.ts";
import { stampFault } from "./stamp.ts";

export interface GradeOptions extends Partial<Draw> {
  /** Whether prose carries its points. By default the grader says. */
  prose?: boolean;
  /** Feedback that gives no answer away. */
  discreet?: boolean;
}

/** For one exercise. */
const MAX_NOTES = 10;
const BLANK: Judgement = { status: "blank", feedback: gradingText.blank };
const MANUAL: Judgement = { status: "manual", feedback: gradingText.manual };

/** `options.student` outranks the number on the sheet. Nothing that a student can write makes it throw. */
export function gradeSheet(sheet: Sheet, grader: Grader, options: GradeOptions = {}): SheetResult {
  const { student = sheet.student ?? "", salt, rules = rulesFor(grader.rabbitmq), prose = grader.prose } = options;
  const draw = { student, salt };
  const context = { rules, discreet: options.discreet ?? false };
  const { answers, doubts, notes } = locateAnswers(sheet, grader);
  const result: SheetResult = {
    lab: grader.id,
    student,
    score: null,
    max: maximumOf(grader, prose),
    versions: { keel: KEEL_VERSION, rabbitmq: rules.version, grader: grader.version },
    notes,
    exercises: [],
  };
  const reason = reasonToWithhold(sheet, grader, draw, answers);
  if (reason) return { ...result, withheld: { reason, text: withheldText[reason] } };

  result.exercises = grader.exercises.map((exercise): ExerciseResult => {
    const { id, kind } = exercise;
    const [answer, doubt] = [answers.get(id), doubts.get(id)];
    const judgement: Judgement = doubt
      ? { status: "invalid", feedback: gradingText.atLine(doubt.line, doubt.text) }
      : judgeAnswer(exercise, answer, grader, draw, context);
    const { status, counterexample, diagnosis } = judgement;
    const own = judgement.notes?.slice(0, MAX_NOTES) ?? [];
    const max = pointsOf(exercise, prose);
    notes.push(...own);
    const graded: ExerciseResult = {
      id,
      kind,
      status,
      score: status === "manual" && max > 0 ? null : (judgement.score ?? 0),
      max,
      line: answer?.head.number ?? doubt?.line,
      answer: answer ? typedText(answer) : "",
      feedback:
        own.length === 0
          ? judgement.feedback
          : joinLines([...own.map(({ line, text }) => gradingText.atLine(line, text)), judgement.feedback]),
    };
    if (counterexample) graded.counterexample = counterexample;
    if (diagnosis) graded.diagnosis = diagnosis;
    return graded;
  });
  notes.sort((a, b) => a.line - b.line);
  const scores = result.exercises.map(({ score }) => score);
  result.score = scores.every((score) => score !== null) ? total(scores) : null;
  return result;
}

export function pointsOf({ kind, points }: Exercise, prose: boolean): number {
  return kind === "explain" && !prose ? 0 : points;
}

export function maximumOf(grader: Grader, prose: boolean = grader.prose): number {
  return total(grader.exercises.map((exercise) => pointsOf(exercise, prose)));
}

export function isDrawn({ kind, draw }: Exercise): boolean {
  return kind === "choice" || Object.keys(draw).length > 0;
}

function reasonToWithhold(
  sheet: Sheet,
  grader: Grader,
  draw: Draw,
  answers: Map<string, Answer>,
): Withheld["reason"] | undefined {
  if (draw.student !== "") return sheet.stamp === undefined ? undefined : stampFault(sheet.stamp, grader, draw);
  const needsDraw = grader.exercises.some((exercise) => isDrawn(exercise) && answers.has(exercise.id));
  return needsDraw || sheet.stamp !== undefined ? "no-student" : undefined;
}

function judgeAnswer(
  exercise: Exercise,
  answer: Answer | undefined,
  grader: Grader,
  draw: Draw,
  context: Context,
): Judgement {
  if (!answer) return BLANK;
  if (exercise.kind === "explain") return /^(?:|""|'')$/.test(typedText(answer)) ? BLANK : MANUAL;
  if (isEmpty(answer)) return BLANK;
  const dice = diceFor(grader, exercise, draw);
  if (exercise.kind === "choice") return judge(exercise, answer, context, drawLetters(exercise, dice));
  return judgeDrawn(exercise, drawWords(exercise, dice), answer, context);
}

function total(scores: number[]): number {
  return Math.round(scores.reduce((sum, score) => sum + score, 0) * 100) / 100;
}
