import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { envelopeOf, Router } from "../../src/engine/router.ts";
import { rulesFor } from "../../src/engine/rules.ts";
import { wordsOf } from "../../src/engine/topic.ts";
import { questionsFor } from "../../src/grading/questions.ts";
import { spellTopology } from "../../src/sheet/topology.ts";
import { designCase, graderFor, wanted } from "./designs.ts";
import { bindingExercise, GRADERS, gradeOne, STUDENT } from "./support.ts";

const orderErrors = (bindings, options) =>
  gradeOne("order-errors", `bindings: ${JSON.stringify(bindings)}`, undefined, options);

describe("order-errors", () => {
  test.each([[["order.#.error"]], [["order.error", "order.#.*.error"]], [["order.#.#.error", "order.pay.error"]]])(
    "accepts %j",
    (bindings) => {
      const { status, score, feedback } = orderErrors(bindings);
      expect({ status, score }).toEqual({ status: "correct", score: 2 });
      expect(feedback.en).toContain("CC or BCC");
    },
  );

  test.each([
    [["order.*.error"], "order.error", "should reach"],
    [["order.error", "order.*.error"], "order.pay.retry.error", "should reach"],
    [["order.#"], "order", "should not reach"],
    [["#.error"], "error", "should not reach"],
  ])("refutes %j with %s", (bindings, key, words) => {
    const { status, score, counterexample, feedback } = orderErrors(bindings);
    expect({ status, score, counterexample }).toEqual({ status: "wrong", score: 0, counterexample: { key } });
    expect(feedback.en).toContain(`\`${key}\` ${words}`);
  });

  test("one pattern for each of twelve lengths misses the thirteenth", () => {
    const { counterexample } = orderErrors(
      Array.from({ length: 12 }, (_, stars) => `order.${"*.".repeat(stars)}error`),
    );
    expect(counterexample.key).toMatch(/^order(\.[a-z]+){12}\.error$/);
  });

  test("what the course's broker refuses is wrong, with its reason", () => {
    const { status, feedback } = orderErrors(["order.#.#.#.error"]);
    expect(status).toBe("wrong");
    expect(feedback.en).toMatch(/406 PRECONDITION_FAILED.*at most 2/);
    expect(orderErrors(["order.#.#.#.error"], { rules: rulesFor("4.2.5") }).status).toBe("correct");
  });

  test("too many parts are invalid, even if they are right", () => {
    const many = Array.from({ length: 1000 }, (_, n) => `order.w${n}.error`);
    expect(orderErrors(["order.#.error", ...many]).status).toBe("invalid");
    expect(orderErrors(["order.#.error", ...many.slice(0, 900)]).status).toBe("correct");
  });
});

test("a design past the limit on steps is invalid", () => {
  const tail = ".*".repeat(22);
  const hard = ["a", "b", "c", "d"].map((word) => `#.${word}${tail}.#`);
  const grader = bindingExercise({ must: { all: ["#.a.#.a.#", "#.b.#.b.#", "#.c.#.c.#", "#.d.#.d.#", ...hard] } });
  const { status, score, feedback } = gradeOne(
    "e",
    `bindings: ${JSON.stringify([`#.a${tail}`, `#.a.*${tail}.#`])}`,
    grader,
  );
  expect({ status, score }).toEqual({ status: "invalid", score: 0 });
  expect(feedback.en).toContain("100000 steps");
});

test("keys that a requirement leaves free may go either way", () => {
  const grader = bindingExercise({ must: "a.*", never: "b.#" });
  for (const free of ["a.*", "a.#", "a.*, c"])
    expect(gradeOne("e", `bindings: [${free}]`, grader).status).toBe("correct");
  expect(gradeOne("e", "bindings: [*.*]", grader).counterexample).toEqual({ key: "b.pay" });
});

test("headers are judged over all sets, and 1 is not '1'", () => {
  const grader = bindingExercise({ exactly: { headers: { "x-match": "any", a: 1, b: "x" } } }, "headers");
  expect(gradeOne("e", "bindings: [{a: 1}, {b: x}]", grader).status).toBe("correct");
  expect(gradeOne("e", 'bindings: [{a: "1"}, {b: x}]', grader).status).toBe("wrong");
  const { counterexample, diagnosis } = gradeOne("e", "bindings: [{a: 1, b: x}]", grader);
  expect(Object.keys(counterexample.headers)).toHaveLength(1);
  expect(diagnosis.id).toBe("match-defaults-to-any");
});

test("the decision agrees with brute force, and each counterexample is real and shortest", () => {
  const keys = [[]];
  for (const words of keys) if (words.length < 4) keys.push(...["a", "b", "", "z"].map((word) => [...words, word]));
  const tables = [undefined, 1, "1", 2].flatMap((k) =>
    [undefined, 1, 2].map((j) => JSON.parse(JSON.stringify({ k, j }))),
  );
  const statuses = { correct: 0, wrong: 0 };
  fc.assert(
    fc.property(designCase, (each) => {
      const router = new Router(each.design);
      const breaks = (key, headers) =>
        wanted(each, key) === !router.route("x1", envelopeOf(key, headers)).includes("q1");
      const sets = each.design.exchanges.some(({ type }) => type === "headers") ? tables : [{}];
      // A direct binding can want `*` or `#` as plain text.
      const lengths = [...keys.map((words) => words.join(".")), ...each.design.bindings.map(({ key }) => key)].filter(
        (key) => sets.some((headers) => breaks(key, headers)),
      );
      const shortest = Math.min(...lengths.map((key) => wordsOf(key).length));
      const { status, counterexample } = gradeOne("e", spellTopology(each.design), graderFor(each));
      statuses[status]++;
      if (status === "correct") return void expect(lengths).toEqual([]);
      expect(breaks(counterexample.key, counterexample.headers)).toBe(true);
      const { length } = wordsOf(counterexample.key);
      expect(length > 4 ? Number.POSITIVE_INFINITY : length).toBe(shortest);
    }),
    { numRuns: Number(process.env.KEEL_FUZZ_RUNS ?? 400) },
  );
  expect(Math.min(statuses.correct, statuses.wrong)).toBeGreaterThan(40);
});

/** Grades a shipped exercise, with `$app` standing for the word that its solution has there. */
function shipped(lab, id, change) {
  const grader = GRADERS.find((each) => each.id === lab);
  const { solution, starter } = questionsFor(grader, { student: STUDENT }).find((each) => each.id === id);
  const app = /\b(?:ex|q)\.([a-z]+)/.exec(starter + solution)?.[1];
  return gradeOne(id, change(solution, starter).replaceAll("$app", app), grader);
}

describe("a retry loop is judged by running it", () => {
  const withTtl = (ms) => shipped("05", "retry-loop", (solution) => solution.replace("1500", ms));

  test("any wait within the bounds is right", () => {
    expect([999, 1000, 2000, 2001].map((ms) => withTtl(ms).status)).toEqual(["wrong", "correct", "correct", "wrong"]);
  });

  test("so is another way round, through the default exchange", () => {
    const answer = (solution) => `queues:
  - name: q.$app
    arguments:
      x-dead-letter-exchange: ""
      x-dead-letter-routing-key: later
  - {name: later, arguments: {x-message-ttl: 1000, x-dead-letter-exchange: "", x-dead-letter-routing-key: q.$app}}
bindings:
  - source: ex.$app
    queue: q.$app
    key: ${/key: (\w+)/.exec(solution)[1]}`;
    expect(shipped("05", "retry-loop", answer).status).toBe("correct");
  });

  test("a design that loses messages while nobody consumes earns nothing", () => {
    expect(withTtl("1500, x-expires: 10000").score).toBe(0);
  });

  test("a TTL in quotes is refused, and a quorum queue is not judged", () => {
    expect(withTtl('"1500"').feedback.en).toContain("406");
    expect(withTtl("1500, x-queue-type: quorum").status).toBe("invalid");
  });
});

describe("a repair", () => {
  test("that changes nothing is blank", () => {
    expect(shipped("06", "survive-restart", (_solution, starter) => starter).status).toBe("blank");
  });

  test("may leave out the sections that it does not change", () => {
    expect(shipped("06", "survive-restart", () => "queues: [q.$app]").status).toBe("correct");
  });

  test("deletes what it leaves blank", () => {
    expect(shipped("06", "survive-restart", () => "queues: [q.$app]\nbindings:").status).toBe("wrong");
  });

  test("that works but changes too much is wrong", () => {
    const { status, feedback } = shipped("06", "survive-restart", (solution) =>
      solution.replace(", durable: false", ""),
    );
    expect(status).toBe("wrong");
    expect(feedback.en).toContain("2 changes where the limit is 1");
  });
});
