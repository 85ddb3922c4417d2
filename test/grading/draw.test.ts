import { readFileSync } from "node:fs";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "../../src/course/grader-schema.ts";
import { rulesFor } from "../../src/engine/rules.ts";
import { diceFor, drawWords } from "../../src/grading/draw.ts";
import { fill } from "../../src/grading/fill.ts";
import { isDrawn } from "../../src/grading/grade.ts";
import { judge } from "../../src/grading/judge.ts";
import { questionsFor } from "../../src/grading/questions.ts";
import { judgeDrawn } from "../../src/grading/shared-judgement.ts";
import { newSalt } from "../../src/grading/stamp.ts";
import { solvedSheet, writeSheet } from "../../src/grading/write.ts";
import { contentLines } from "../../src/sheet/lines.ts";
import { ROOT } from "../support/cli.ts";
import { GRADERS, grade, LAB_01, STUDENT } from "./support.ts";

const students = (count) => Array.from({ length: count }, (_, index) => String(20_260_001 + index));

describe.each(GRADERS)("lab $id", (grader) => {
  test("at least 99% of 1,000 students get questions that nobody else has", () => {
    const drawn = grader.exercises.filter(({ kind }) => kind === "predict");
    const draws = students(1000).map((student) =>
      drawn.map((exercise) => [...drawWords(exercise, diceFor(grader, exercise, { student })).values()]).join(),
    );
    expect(draws.filter((draw) => draws.indexOf(draw) === draws.lastIndexOf(draw)).length).toBeGreaterThanOrEqual(990);
  });

  test("a copied sheet fails the drawn exercises, but for a rare coincidence", () => {
    const copied = solvedSheet(grader, { student: "1" }, "en").replace(/^(?:questions:| *#).*\n/gm, "");
    const scored = grader.exercises.filter((each) => each.kind !== "explain" && isDrawn(each)).map(({ id }) => id);
    const passes = students(100).map(
      (student) =>
        grade(copied, grader, { student }).exercises.filter(
          ({ id, status }) => scored.includes(id) && status === "correct",
        ).length,
    );
    expect(Math.max(...passes)).toBeLessThanOrEqual(2);
    expect(passes.reduce((a, b) => a + b) / (100 * scored.length)).toBeLessThan(0.02);
  });

  // Never write these files anew: students hold sheets like them.
  test.each([
    ["practice", undefined],
    ["assigned", "pinned salt"],
  ])("a stored %s sheet keeps its full marks", (purpose, salt) => {
    const text = readFileSync(`${ROOT}/test/fixtures/sheets/${grader.id}-${purpose}.yaml`, "utf8");
    const { score, max, withheld } = grade(text, grader, { salt });
    expect({ score, withheld }).toEqual({ score: max, withheld: undefined });
  });
});

test("only the two fixed exercises are the same for everyone", () => {
  const fixed = GRADERS.flatMap(({ exercises }) =>
    exercises.filter((each) => each.kind !== "explain" && !isDrawn(each)),
  );
  expect(fixed.map(({ id }) => id)).toEqual(["shop-keys", "order-errors"]);
});

test("a judgement shared between draws is the one that each draw would get alone", () => {
  const cases = GRADERS.flatMap((grader) =>
    students(3).flatMap((student) =>
      questionsFor(grader, { student })
        .map(({ solution }, index) => ({ grader, student, solution, exercise: grader.exercises[index] }))
        .filter(({ exercise }) => exercise.kind !== "choice" && exercise.kind !== "explain"),
    ),
  );
  const swap = fc.tuple(
    fc.nat(),
    fc.nat(),
    fc.constantFrom("", "", "", "*", "#", "pay", "typo", "$app", "Zed", "中", "x".repeat(240)),
  );
  fc.assert(
    fc.property(fc.constantFrom(...cases), fc.array(swap, { maxLength: 2 }), fc.boolean(), (each, swaps, discreet) => {
      const { grader, student, solution, exercise } = each;
      const parts = solution.split(/([A-Za-z]+|[*#])/);
      const word = (pick) => 1 + 2 * (pick % (parts.length >> 1));
      for (const [at, from, other] of swaps) parts[word(at)] = other || parts[word(from)];
      const [head, ...body] = contentLines(`e:\n${parts.join("").replace(/^/gm, "  ")}`);
      const words = drawWords(exercise, diceFor(grader, exercise, { student }));
      const context = { rules: rulesFor(), discreet };
      expect(judgeDrawn(exercise, words, { head, body }, context)).toEqual(
        judge(fill(exercise, words), { head, body }, context),
      );
    }),
    { numRuns: Number(process.env.KEEL_FUZZ_RUNS ?? 1000) },
  );
});

describe("the total is withheld", () => {
  const salt = newSalt();
  const assigned = solvedSheet(LAB_01, { student: STUDENT, salt }, "zh");
  const practice = solvedSheet(LAB_01, { student: STUDENT }, "zh");
  const source = readFileSync(`${ROOT}/graders/01-routing.yaml`, "utf8");
  const changed = (from, to) => ({ id: "01", ...parse(source.replace(from, to), "01.yaml") });

  test.each([
    ["salt-missing", assigned, {}],
    ["salt-wrong", assigned, { salt: newSalt() }],
    ["not-assigned", practice, { salt }],
    ["another-student", assigned, { salt, student: "20260002" }],
    ["another-student", practice.replace(STUDENT, "20260002"), {}],
    ["no-student", practice.replace(/^student.*/m, ""), {}],
    ["stamp-damaged", assigned.replace("assigned-", "practice-"), { salt }],
  ])("for %s", (reason, text, options) => {
    expect(grade(text, LAB_01, options)).toMatchObject({ score: null, withheld: { reason }, exercises: [] });
  });

  test("when a question has changed, but not when a hint or a stated answer has", () => {
    expect(grade(practice, changed('"shop.*.paid"', '"shop.#.paid"')).withheld.reason).toBe("grader-changed");
    const corrected = grade(practice, changed("correct: false", "correct: true"));
    expect(corrected.score).toBeLessThan(corrected.max);
    const reworded = grade(practice, changed("Judge each binding", "Take each binding"));
    expect(reworded.score).toBe(reworded.max);
    expect(reworded.versions.grader).not.toBe(LAB_01.version);
  });

  test("not for a number that lost its leading zeros, nor for a handwritten sheet", () => {
    const { score, max } = grade(solvedSheet(LAB_01, { student: "00123a" }, "zh"), LAB_01, { student: "123A" });
    expect(score).toBe(max);
    expect(grade(assigned.replace(/^questions.*/m, ""), LAB_01, { salt }).score).toBe(max);
  });

  test("and an assigned sheet holds nothing of its salt", () => {
    expect(salt).toMatch(/^[\da-f]{32}$/);
    const sheet = writeSheet(LAB_01, { student: STUDENT, salt }, "zh");
    for (const piece of salt.match(/.{8}/g)) expect(sheet).not.toContain(piece);
  });
});
