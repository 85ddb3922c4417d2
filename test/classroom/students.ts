import { loadGrader } from "../../src/course/grader.ts";
import { mistakenAnswers } from "../../src/grading/questions.ts";
import { solvedSheet } from "../../src/grading/write.ts";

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

/** A full sheet as a class really answers it: about a third of the answers are mistaken, and the prose is filled in. */
export function realisticSheet(holder) {
  let state = holder.index * 2654435761 + 1;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
  const answers = Object.fromEntries(
    prose.map(({ id }) => [id, `消息是复制到每个队列的，不是移动。（${holder.index}）`]),
  );
  const weakness = random() * 0.4;
  for (const { exercise, answer } of mistakenAnswers(grader, holder))
    if (random() < weakness) answers[exercise] = answer;
  if (random() < weakness * 2) answers["order-errors"] = 'bindings: ["order.*.error", "order.error"]';
  return solvedSheet(grader, holder, "zh", answers);
}

export function rosterCsv(students) {
  return `学号,姓名\n${students.map(({ student, name }) => `${student},${name}\n`).join("")}`;
}
