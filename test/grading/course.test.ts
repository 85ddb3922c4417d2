import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { engineRunner } from "../../src/broker/engine-runner.ts";
import { parse } from "../../src/course/grader-schema.ts";
import { writeSheet } from "../../src/grading/write.ts";
import { width } from "../../src/ui/terminal.ts";
import { verifyGrader } from "../../src/verify/graders.ts";
import { ROOT } from "../support/cli.ts";
import { bindingExercise, GRADERS, graderOf } from "./support.ts";

const failuresOf = async (grader, runner = engineRunner()) =>
  (await verifyGrader(grader, runner, { draws: 10 })).flatMap(({ failures }) => failures.map(({ en }) => en));

test.each(GRADERS)("lab $id verifies, has a design or repair, and fits 80 columns", async (grader) => {
  expect(await failuresOf(grader)).toEqual([]);
  expect(grader.exercises.some(({ kind }) => kind === "design" || kind === "repair")).toBe(true);
  for (const lang of ["zh", "en"]) {
    const sheet = writeSheet(grader, { student: "1" }, lang);
    expect(sheet).not.toMatch(/\$(?!VH)/);
    expect(sheet.split("\n").filter((line) => line.includes("# ") && width(line) > 80)).toEqual([]);
  }
  const texts = grader.exercises.flatMap(({ title, prompt, hint, explanation }) => [title, prompt, hint, explanation]);
  expect(texts.filter(({ zh, en }) => !/\p{Script=Han}/u.test(zh) || /\p{Script=Han}/u.test(en))).toEqual([]);
});

const PREDICT = {
  kind: "predict",
  steps: [{ queue: { name: "q" } }, { publish: { keys: ["q", "other"] } }],
  ask: ["q"],
};

test.each([
  ["the solution scores 0", () => bindingExercise({ exactly: "a.#" }, "topic", { solution: ["a.*"] })],
  [
    "meets the requirements already",
    () => bindingExercise({ must: "a" }, "topic", { kind: "repair", broken: ["#"], solution: ["a"] }),
  ],
  [
    "listing everything scores 2",
    () => graderOf({ ...PREDICT, steps: [{ queue: { name: "q" } }, { publish: { key: "q" } }] }),
  ],
  [
    "the solution scores 0",
    () => graderOf({ kind: "witness", given: [{ queue: { name: "q" } }], from: "amq.topic", reaches: ["q"] }),
  ],
  [
    "quorum",
    () => graderOf({ ...PREDICT, steps: [{ queue: { name: "q", arguments: { "x-queue-type": "quorum" } } }] }),
  ],
])("verify finds that %s", async (fault, grader) => {
  expect((await failuresOf(grader())).join()).toContain(fault);
});

test("verify finds a broker that disagrees", async () => {
  const runner = {
    ...engineRunner(),
    run: (scenario) => engineRunner().run({ ...scenario, steps: scenario.steps.slice(0, 1) }),
  };
  expect(await failuresOf(graderOf(PREDICT), runner)).toEqual([
    "For student 20260001, q is [q] on the engine and [] on the broker.",
  ]);
});

const SOURCE = readFileSync(`${ROOT}/graders/06-durability.yaml`, "utf8");

test.each([
  ["kind: predict", "kind: guess", /:6: .*kind/],
  ["    points: 3", "    point: 3", /:7: `point` is not known/],
  ["ask: [q.$firm,", "ask: [q.$fim,", /`ask` cannot be `q.\$fim`/],
  ["firm: services, ", "", /:9: The exercise uses \$firm/],
  ["firm: services", "firm: service", /Did you mean `services`/],
  ["id: during-alarm", "id: after-restart", /Two exercises/],
  ["title: { zh: 持久化与流控, en: Durability and flow control }", "title: Why # matches", /:2: /],
  ["version: 1", "version: 2", /:1: /],
])("an author's slip, %j as %j, is named with its line", (from, to, message) => {
  expect(() => parse(SOURCE.replace(from, to), "g.yaml")).toThrow(message);
});
