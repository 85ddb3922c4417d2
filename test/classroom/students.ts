import { loadGrader } from "../../src/course/grader.ts";
import { diceFor, drawLetters, drawWords } from "../../src/grading/draw.ts";
import { questionsFor } from "../../src/grading/questions.ts";
import { solvedSheet } from "../../src/grading/write.ts";
import { mistakenAnswers } from "../grading/mistaken-answers.ts";

export const grader = await loadGrader("01");
export const scored = grader.exercises.filter(({ kind }) => kind !== "explain");
export const prose = grader.exercises.filter(({ kind }) => kind === "explain");
export const MAX = scored.reduce((sum, { points }) => sum + points, 0);

const SURNAMES = "赵钱孙李周吴郑王冯陈褚卫蒋沈韩杨朱秦尤许何吕施张孔曹严华金魏陶姜";
const GIVEN = "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英玉兰萍鹏辉玲浩宇欣怡子涵梓轩诗雨博文思源嘉琪晨阳雪峰";

/** No two of the first 80,000 share a name. */
export function student(index) {
  const rest = Math.floor(index / SURNAMES.length);
  const given =
    GIVEN[(rest + index) % GIVEN.length] + GIVEN[Math.floor(rest / GIVEN.length + 7 * index) % GIVEN.length];
  return { index, student: String(20260001 + index), name: SURNAMES[index % SURNAMES.length] + given };
}

/** A sheet whose score is known without grading it: the exercises named by `index`'s bits are left blank. */
export function knownSheet(holder, index = holder.index) {
  const blank = scored.slice(1).filter((_exercise, bit) => (index >> bit) & 1);
  const answers = Object.fromEntries(blank.map(({ id }) => [id, ""]));
  return {
    text: solvedSheet(grader, holder, "zh", answers),
    score: MAX - blank.reduce((sum, { points }) => sum + points, 0),
  };
}

/** What each placeholder and option of an exercise is called on one student's sheet. */
function namesOn(exercise, holder) {
  const dice = diceFor(grader, exercise, holder);
  if (exercise.kind === "choice") return drawLetters(exercise, dice);
  return [...drawWords(exercise, dice).values()].flatMap((word) => [word, word[0].toUpperCase() + word.slice(1)]);
}

const MODEL = { student: "1" };
let modelAnswers;

/**
 * A full sheet as a class answers it: some answers follow a misconception, and others have omissions or typos.
 * Working misconceptions out is slow, so one student's are put into each other's words.
 */
export function realisticSheet(holder) {
  modelAnswers ??= {
    questions: questionsFor(grader, MODEL).map((each) => ({ ...each })),
    mistaken: mistakenAnswers(grader, MODEL),
  };
  const dice = diceFor(grader, { id: "answers" }, holder);
  const weakness = dice(60);
  const answerTo = (exercise, index) => {
    if (exercise.kind === "explain") return `消息是复制到每个队列的，不是移动。（${holder.index}）`;
    const mistakes = modelAnswers.mistaken.filter((each) => each.exercise === exercise.id).map(({ answer }) => answer);
    if (exercise.id === "order-errors") mistakes.push('bindings: ["order.*.error"]', 'bindings: ["order.#"]');
    const isMistaken = mistakes.length > 0 && dice(100) < weakness;
    const model = isMistaken ? mistakes[dice(mistakes.length)] : modelAnswers.questions[index].solution;
    const [from, to] = [namesOn(exercise, MODEL), namesOn(exercise, holder)];
    const answer = model.replace(/[a-z]+/gi, (word) => to[from.indexOf(word)] ?? word);
    if (exercise.kind !== "predict") return answer;
    if (dice(50) === 0) return answer.replace(/(\w)(\w)\]/, "$2$1]");
    const slips = dice(300) < weakness;
    return slips ? answer.replace(/, [\w.]+/g, (item) => (dice(3) === 0 ? "" : item)) : answer;
  };
  return solvedSheet(
    grader,
    holder,
    "zh",
    Object.fromEntries(grader.exercises.map((each, index) => [each.id, answerTo(each, index)])),
  );
}

export function rosterCsv(students) {
  return `学号,姓名\n${students.map(({ student, name }) => `${student},${name}\n`).join("")}`;
}
