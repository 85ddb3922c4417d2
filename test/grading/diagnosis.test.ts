import { expect, test } from "vitest";
import { loadLabs } from "../../src/course/lab.ts";
import { rulesFor } from "../../src/engine/rules.ts";
import { instanceOf } from "../../src/grading/instance.ts";
import { MISCONCEPTIONS } from "../../src/grading/misconceptions.ts";
import { solvedSheet } from "../../src/grading/write.ts";
import { mistakesIn } from "./mistaken-answers.ts";
import { bindingExercise, GRADERS, grade, gradeOne, graderOf, STUDENT } from "./support.ts";

test("each mistaken rule is recognised from an answer made with it, on a shipped exercise", () => {
  const recognised = new Set();
  for (const grader of GRADERS) {
    for (const exercise of grader.exercises.filter(({ kind }) => kind === "predict" || kind === "choice")) {
      const instance = instanceOf(grader, { ...exercise, shuffle: false }, { student: STUDENT });
      for (const { misconception, answer } of mistakesIn(instance, rulesFor())) {
        const { status, diagnosis } = gradeOne(exercise.id, answer, grader);
        expect([exercise.id, diagnosis?.id]).toEqual([exercise.id, misconception]);
        expect(status).not.toBe("correct");
        recognised.add(misconception);
      }
    }
  }
  expect([...recognised].sort()).toEqual(MISCONCEPTIONS.map(({ id }) => id).sort());
});

const on = (type, fields = {}) => ({ exchange: { name: "x", type, ...fields } });
const bound = (name, ...bindings) => ({
  queue: {
    name,
    bindings: bindings.map((each) => ({
      source: "x",
      ...(typeof each === "string" ? { key: each } : { arguments: each }),
    })),
  },
});
const sent = (keys, fields = {}) => ({ publish: { exchange: "x", keys, ...fields } });
const queued = (args, ...publishes) => [
  { queue: { name: "q", arguments: args } },
  ...publishes.map((fields) => ({ publish: { key: "q", ...fields } })),
];
const consume = (consumer, fields) => ({ consume: { consumer, queue: "q", ...fields } });
const AB = { bodies: ["a", "b"] };

// These answers are worked out from each rule's statement, not by the code that recognises them.
test.each([
  ["star-spans-words", [on("topic"), bound("q", "a.*"), sent(["a", "a.b", "a.b.c"])], "q: [a.b, a.b.c]"],
  ["star-can-be-empty", [on("topic"), bound("q", "a.*"), sent(["a", "a.b", "a.b.c"])], "q: [a, a.b]"],
  ["hash-needs-a-word", [on("topic"), bound("q", "a.#"), sent(["a", "a.b", "a.b.c"])], "q: [a.b, a.b.c]"],
  ["hash-is-one-word", [on("topic"), bound("q", "a.#"), sent(["a", "a.b", "a.b.c"])], "q: [a.b]"],
  [
    "partial-wildcard",
    [on("topic"), bound("q", "order*"), sent(["orders", "order.pay", "x"])],
    "q: [orders, order.pay]",
  ],
  ["case-is-ignored", [on("direct"), bound("q", "info"), sent(["info", "Info", "x"])], "q: [info, Info]"],
  ["direct-has-wildcards", [on("direct"), bound("q", "a.*"), sent(["a.b", "x"])], "q: [a.b]"],
  ["fanout-filters", [on("fanout"), bound("q", "a"), sent(["a", "b"])], "q: [a]"],
  ["match-defaults-to-any", [on("headers"), bound("q", { a: 1, b: 2 }), sent(["m"], { headers: { a: 1 } })], "q: [m]"],
  [
    "all-needs-one",
    [on("headers"), bound("q", { "x-match": "all", a: 1, b: 2 }), sent(["m"], { headers: { a: 1 } })],
    "q: [m]",
  ],
  ["x-headers-count", [on("headers"), bound("q", { a: 1, "x-b": 2 }), sent(["m"], { headers: { a: 1 } })], "q: []"],
  ["one-queue-only", [on("direct"), bound("q", "a"), bound("r", "a"), sent(["a"])], "q: [a]\nr: []"],
  ["copy-per-binding", [on("topic"), bound("q", "a.*", "*.b"), sent(["a.b"])], "q: [a.b, a.b]"],
  [
    "mandatory-beats-alternate",
    [
      on("direct", { arguments: { "alternate-exchange": "amq.fanout" } }),
      { queue: { name: "q", bindings: [{ source: "amq.fanout" }] } },
      sent(["a"], { mandatory: true }),
    ],
    "q: []\nreturned: [a]",
  ],
  [
    "unbind-empties-queue",
    [on("direct"), bound("q", "a"), sent(["a"]), { unbind: { source: "x", queue: "q", key: "a" } }],
    "q: []",
  ],
  ["unroutable-comes-back", [on("direct"), sent(["a"])], "returned: [a]"],
  ["confirm-means-queued", [on("direct"), bound("q", "a"), sent(["a", "b"])], "confirmed: [a]"],
  [
    "requeue-to-tail",
    [...queued({}, AB), consume("c", { prefetch: 1 }), { nack: { consumer: "c", body: "a" } }],
    "c: [a, b]",
  ],
  [
    "auto-ack-is-safe",
    [...queued({}, AB), consume("c", { auto_ack: true }), { crash: { consumer: "c" } }],
    "q: [a, b]",
  ],
  ["crash-loses-unacked", [...queued({}, AB), consume("c", { prefetch: 1 }), { crash: { consumer: "c" } }], "q: [b]"],
  ["prefetch-is-no-limit", [...queued({}, AB), consume("c", { prefetch: 1 })], "c: [a, b]"],
  ["requeue-dead-letters", [...queued({}, AB), consume("c"), { nack: { consumer: "c", body: "a" } }], "q: [b]"],
  [
    "expiry-anywhere",
    [...queued({}, { body: "a" }, { body: "b", expiration: 5 }), { wait: { ms: 9 } }, { inspect: { queue: "q" } }],
    "ready: 1",
  ],
  ["overflow-drops-newest", queued({ "x-max-length": 1 }, AB), "q: [a]"],
  ["priority-is-automatic", queued({}, { body: "a" }, { body: "b", priority: 5 }), "q: [b, a]"],
  ["durable-queue-is-enough", [...queued({}, AB), { restart: null }], "q: [a, b]"],
  [
    "exchange-holds-messages",
    [on("direct", { durable: false }), bound("q", "a"), sent(["a"], { persistent: true }), { restart: null }],
    "q: []",
  ],
  [
    "alarm-drops-messages",
    [{ alarm: { raise: "disk" } }, ...queued({}, { ...AB, confirm: false }), { alarm: { clear: "disk" } }],
    "q: []",
  ],
])("%s", (id, steps, answer) => {
  const grader = graderOf({ kind: "predict", steps, ask: answer.match(/^\w+/gm), by: "body", compare: "order" });
  expect(gradeOne("e", answer, grader).diagnosis?.id).toBe(id);
});

test.each([
  ["order.*.error", "star-spans-words"],
  ["Order.#.error", "case-is-ignored"],
  ["order*.error", "partial-wildcard"],
  ["order.error", undefined],
  ["order.#.#.#.error", undefined],
])("the design %s is put down to %s", (binding, id) => {
  expect(gradeOne("order-errors", `bindings: [${binding}]`).diagnosis?.id).toBe(id);
});

test("a design that takes # to need a word", () => {
  expect(gradeOne("e", "a.#", bindingExercise({ exactly: "a.*.#" })).diagnosis.id).toBe("hash-needs-a-word");
});

test("a right answer is never given a diagnosis, nor is one that is right as far as it goes", () => {
  for (const grader of GRADERS) {
    for (let student = 1; student <= 10; student++) {
      const whole = solvedSheet(grader, { student: String(student) }, "en");
      const partial = whole.replace(/^( {4}q\.[^:]+:).*/gm, (line, name, at) => (at % 2 ? name : line));
      expect(grade(whole, grader)).toMatchObject({ score: grade(whole, grader).max, notes: [] });
      for (const text of [whole, partial])
        expect(grade(text, grader).exercises.filter((each) => each.diagnosis)).toEqual([]);
    }
  }
});

test("each diagnosis points to an experiment that exists", async () => {
  const experiments = (await loadLabs()).flatMap(({ id, experiments }) =>
    experiments.map(({ name }) => `${id} ${name}`),
  );
  for (const { lab, experiment } of MISCONCEPTIONS) expect(experiments).toContain(`${lab} ${experiment}`);
});
