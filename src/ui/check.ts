import type { Practice, Proofreading } from "../grading/check.ts";
import type { Question } from "../grading/questions.ts";
import type { ExerciseResult, Note, Status } from "../grading/result.ts";
import { checkText, STATUS_NAMES } from "../messages/check.ts";
import { gradingText } from "../messages/grading.ts";
import type { Lang } from "../messages/text.ts";
import { colour, printable, table, wrap } from "./terminal.ts";

const MARGIN = "    ";
const MARKS: Record<Status, string> = {
  correct: colour.green("✓"),
  partial: colour.yellow("~"),
  wrong: colour.red("✗"),
  invalid: colour.red("!"),
  blank: colour.dim("·"),
  manual: colour.dim("?"),
};

export function checkLines(checked: Practice | Proofreading, reveal: boolean, lang: Lang): string[] {
  if (checked.assigned) return proofreadingLines(checked, lang);
  const { lab, student, versions, withheld, exercises, notes, score, max } = checked.result;
  if (withheld) return wrap(withheld.text[lang]);
  const heads = table(
    exercises.map(({ id, status, score, max }) => [
      id,
      max > 0 ? `${score ?? "?"}/${max}` : "",
      STATUS_NAMES[status][lang],
    ]),
  );
  const loose = notes.filter(
    (note) =>
      !exercises.some(({ feedback }) => feedback[lang].includes(gradingText.atLine(note.line, note.text)[lang])),
  );
  // One hint at a time keeps a new sheet's report short.
  const next = exercises.find(({ status, max }) => status === "blank" && max > 0);
  return [
    colour.bold(printable(checkText.heading(lab, student, versions.rabbitmq)[lang])),
    "",
    ...exercises.flatMap((result, index) => {
      const question = checked.questions[index] as Question;
      const details =
        result.status === "blank" && result !== next ? [] : feedbackLines(result, reveal ? undefined : question, lang);
      return [`${MARKS[result.status]} ${heads[index]}`, ...details, ...(reveal ? solutionLines(question, lang) : [])];
    }),
    ...(loose.length > 0 ? ["", ...noteLines(loose, lang)] : []),
    "",
    colour.bold(checkText.total(score, max)[lang]),
    ...(reveal || score === max ? [] : [colour.dim(checkText.reveal[lang])]),
  ];
}

export function feedbackLines(
  { status, feedback, diagnosis }: ExerciseResult,
  question: Question | undefined,
  lang: Lang,
): string[] {
  const isPlain = [gradingText.correct, gradingText.blank, gradingText.manual].some(
    (text) => text[lang] === feedback[lang],
  );
  const wantsHint = question && status !== "correct" && status !== "manual" && status !== "invalid";
  return [
    ...(isPlain ? [] : wrap(printable(feedback[lang]), MARGIN)),
    ...(diagnosis
      ? [
          checkText.mistake[lang] + diagnosis.text[lang],
          checkText.experiment(diagnosis.lab, diagnosis.experiment)[lang],
        ]
          .flatMap((text) => wrap(text, MARGIN))
          .map(colour.yellow)
      : []),
    ...(wantsHint ? wrap(printable(checkText.hint[lang] + question.hint[lang]), MARGIN).map(colour.dim) : []),
  ];
}

function solutionLines({ solution, explanation }: Question, lang: Lang): string[] {
  const answer = printable(solution)
    .split("\n")
    .map((line) => `${MARGIN}  ${colour.cyan(line)}`);
  return [
    ...(solution === "" ? [] : [MARGIN + checkText.solution[lang], ...answer]),
    ...wrap(printable(checkText.explanation[lang] + explanation[lang]), MARGIN),
    "",
  ];
}

function noteLines(notes: Note[], lang: Lang): string[] {
  return notes.flatMap(({ line, text }) => wrap(printable(gradingText.atLine(line, text)[lang]), "! "));
}

function proofreadingLines({ faults, unanswered }: Proofreading, lang: Lang): string[] {
  return [
    ...(faults.length > 0 ? [checkText.unreadable[lang], ...noteLines(faults, lang)] : wrap(checkText.readable[lang])),
    ...(unanswered.length > 0 ? wrap(checkText.unanswered(unanswered)[lang]) : []),
  ];
}

/** The result with one language chosen. Solutions are in it only when they are revealed. */
export function checkJson(file: string, checked: Practice | Proofreading, reveal: boolean, lang: Lang): unknown {
  const whole = checked.assigned
    ? { file, readable: checked.faults.length === 0, ...checked }
    : {
        file,
        assigned: false,
        ...checked.result,
        exercises: checked.result.exercises.map((result, index) => {
          const question = checked.questions[index] as Question;
          return {
            ...result,
            hint: question.hint,
            ...(reveal && { solution: question.solution, explanation: question.explanation }),
          };
        }),
      };
  const fields = ["text", "feedback", "hint", "explanation"];
  return JSON.parse(
    JSON.stringify(whole, (field, value) => (fields.includes(field) ? (value?.[lang] ?? value) : value)),
  );
}
