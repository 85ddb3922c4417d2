import { loadGraders } from "../../src/course/grader.ts";
import { parse } from "../../src/course/grader-schema.ts";
import { gradeSheet } from "../../src/grading/grade.ts";
import { readSheet } from "../../src/sheet/read.ts";

export const GRADERS = await loadGraders();
export const [LAB_01] = GRADERS;
export const STUDENT = "20260001";

export function grade(text, grader = LAB_01, options = {}) {
  return gradeSheet(readSheet(text, "sheet.yaml"), grader, options);
}

/** The result of one answer on a handwritten sheet. */
export function gradeOne(id, answer, grader = LAB_01, options = {}) {
  const body = answer.replace(/^/gm, "    ");
  const text = `lab: "${grader.id}"\nstudent: "${STUDENT}"\nanswers:\n  ${id}:\n${body}\n`;
  return grade(text, grader, options).exercises.find((each) => each.id === id);
}

/** A grader of one exercise, called `e`, with the fields that a test does not care about filled in. */
export function graderOf(fields, top = {}) {
  const exercise = { id: "e", points: 2, title: "t", prompt: "p", hint: "h", explanation: "x", ...fields };
  return { id: "01", ...parse(JSON.stringify({ title: "t", ...top, exercises: [exercise] }), "grader.yaml") };
}

/** Asks for bindings from `x` to `q`. */
export function bindingExercise(requirement, type = "topic", fields = {}) {
  return graderOf({
    kind: "design",
    given: [{ exchange: { name: "x", type } }, { queue: { name: "q" } }],
    between: { source: "x", queue: "q" },
    require: [{ from: "x", queue: "q", ...requirement }],
    solution: [],
    ...fields,
  });
}
