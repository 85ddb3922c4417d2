import { expect, test } from "vitest";
import { builtFor, designOn, withCaptured } from "../../src/grading/capture.ts";
import { solvedSheet, writeSheet } from "../../src/grading/write.ts";
import { readSheet } from "../../src/sheet/read.ts";
import { GRADERS, grade, LAB_01, STUDENT } from "./support.ts";

const UNRELATED = {
  exchanges: [{ name: "mine", type: "topic", durable: true, internal: false, arguments: {} }],
  queues: [{ name: "mine", durable: true, arguments: {} }],
  bindings: [{ source: "mine", to: "queue", destination: "mine", key: "#", arguments: {} }],
};

/** Captures from a broker that holds the solution, what was given, and other things. */
function capture(text, grader, id) {
  const sheet = readSheet(text, "f");
  const exercise = designOn(text, sheet, grader, id);
  const parts = Object.keys(UNRELATED).map((field) => [
    field,
    [UNRELATED, exercise.given, exercise.solution].flatMap((each) => each[field]),
  ]);
  return withCaptured(text, sheet, grader, exercise, builtFor(exercise, Object.fromEntries(parts)));
}

const designs = GRADERS.flatMap((grader) =>
  grader.exercises.filter((each) => each.solution).map(({ id }) => ({ grader, id })),
);

test.each(designs)("$id is captured into a practice and an assigned sheet", ({ grader, id }) => {
  for (const [salt, lang] of [
    [undefined, "zh"],
    ["salt", "zh"],
    ["salt", "en"],
  ]) {
    const text = capture(writeSheet(grader, { student: STUDENT, salt }, lang), grader, id);
    expect(grade(text, grader, { salt }).exercises.filter(({ status }) => status !== "blank")).toMatchObject([
      { id, status: "correct" },
    ]);
    expect(text).not.toContain("mine");
  }
});

test("every other byte stays, and the earlier answer is kept as a comment", () => {
  const before = solvedSheet(LAB_01, { student: STUDENT }, "zh", { "order-errors": "bindings: [old]" }).replaceAll(
    "\n",
    "\r\n",
  );
  const after = capture(before, LAB_01, "order-errors");
  expect(after).toBe(
    before.replace("bindings: [old]", '# bindings: [old]\r\n    bindings:\r\n      - "order.#.error"'),
  );
  expect(capture(after, LAB_01, "order-errors")).toBe(after);
});

test("an exercise that a handwritten sheet lacks is added", () => {
  const text = capture(
    "```\nlab: 1\nanswers:\n\tshop-keys:\n\t\tlab.demo.paid: []\nstudent: 1\n```",
    LAB_01,
    "order-errors",
  );
  expect(
    grade(text)
      .exercises.slice(0, 2)
      .map(({ status }) => status),
  ).toEqual(["wrong", "correct"]);
});

test("a sheet that cannot be edited safely is refused", () => {
  const json = JSON.stringify({
    lab: 1,
    answers: { "shop-keys": { "lab.demo.paid": [] }, "order-errors": { bindings: ["a"] } },
  });
  expect(() => capture(json, LAB_01, "order-errors")).toThrow("cannot safely edit");
});
