import { parse } from "yaml";
import { loadGrader } from "../src/course/grader.ts";
import { rulesFor } from "../src/engine/rules.ts";
import { gradeSheet } from "../src/grading/grade.ts";
import { judge } from "../src/grading/judge.ts";
import { solvedSheet } from "../src/grading/write.ts";
import { contentLines } from "../src/sheet/lines.ts";
import { readSheet } from "../src/sheet/read.ts";
import { mistakenAnswers } from "../test/grading/mistaken-answers.ts";
import { type Row, sideBySide } from "./measure.ts";

const SHEETS = 500;
const lengths = (count: number): string[] => Array.from({ length: count }, (_, n) => `order.${"*.".repeat(n)}error`);

/** Each has 20 patterns, and the right ones need all of them or overlap. */
const DESIGNS: [what: string, status: string, bindings: string[]][] = [
  ["right, one for each length", "correct", [...lengths(19), `order.${"*.".repeat(19)}#.error`]],
  ["wrong, with its diagnosis", "wrong", lengths(20)],
  [
    "right, overlapping",
    "correct",
    ["order.#.error", ...Array.from({ length: 19 }, (_, n) => `order.#.w${n}.#.error`)],
  ],
];

export default async function design(): Promise<Row[]> {
  const grader = await loadGrader("01");
  const exercise = grader.exercises.find(({ id }) => id === "order-errors");
  const rows: Row[] = [];
  for (const [what, status, bindings] of DESIGNS) {
    const [head] = contentLines(`order-errors: ${JSON.stringify(bindings)}`);
    if (!exercise || !head) throw new Error("lab 01 has no order-errors");
    // `judge` remembers nothing, so every round decides anew.
    const [value = Number.NaN] = await sideBySide(41, () => {
      const found = judge(exercise, { head, body: [] }, { rules: rulesFor(), discreet: false }).status;
      if (found !== status) throw new Error(`${what}: ${found}`);
    });
    rows.push({ what: `deciding a design of 20 patterns (${what})`, value, unit: "ms", goal: { atMost: 10 } });
  }

  const sheets = Array.from({ length: SHEETS }, (_, n) => {
    const draw = { student: String(20_260_001 + n) };
    const mistakes = mistakenAnswers(grader, draw).filter((_mistake, index) => (index + n) % 7 === 0);
    return solvedSheet(grader, draw, "zh", Object.fromEntries(mistakes.map((each) => [each.exercise, each.answer])));
  });
  const [graded = Number.NaN, parsed = Number.NaN] = await sideBySide(
    9,
    () => sheets.map((text) => gradeSheet(readSheet(text, "sheet"), grader).score),
    () => sheets.map((text) => parse(text)),
  );
  const each = (ms: number): number => (1000 * ms) / SHEETS;
  const beside = { what: "`yaml` only parsing it", value: each(parsed) };
  return [...rows, { what: "reading and grading one full sheet", value: each(graded), unit: "µs", beside }];
}
