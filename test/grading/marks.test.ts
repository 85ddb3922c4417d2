import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { questionsFor } from "../../src/grading/questions.ts";
import { solvedSheet } from "../../src/grading/write.ts";
import { grade, gradeOne, graderOf, LAB_01, STUDENT } from "./support.ts";

const ALL = "[shop.order.paid, shop.order.refund.paid, shop.cart.paid]";
const ORDER = "lab.demo.order: [shop.order.paid, shop.order.refund.paid]";

describe("a prediction", () => {
  test("names the binding and the word for a missing key, and shows its arithmetic", () => {
    const { status, score, feedback } = gradeOne("shop-keys", `${ORDER}\nlab.demo.paid: [shop.order.paid]`);
    expect({ status, score }).toEqual({ status: "partial", score: 2.25 });
    expect(feedback.en).toBe(
      "lab.demo.paid lacks `shop.cart.paid`: the binding `shop.*.paid` matches, as `*` takes `cart`.\n" +
        "Score: 3 × max(0, 3/4 right − 0/2 wrong) = 2.25",
    );
  });

  test("does so for an extra key", () => {
    const { score, feedback } = gradeOne("shop-keys", `${ORDER}\nlab.demo.paid: ${ALL}`);
    expect(score).toBe(1.5);
    expect(feedback.en).toMatch(
      /should not have `shop.order.refund.paid`: the binding `shop.\*.paid` misses, as word 3/,
    );
  });

  test("scores nothing for every key in every queue, with or without invented ones", () => {
    for (const list of [ALL, ALL.replace("]", ", x.y]")]) {
      expect(gradeOne("shop-keys", `lab.demo.order: ${list}\nlab.demo.paid: ${list}`)).toMatchObject({
        status: "wrong",
        score: 0,
      });
    }
  });

  test("keeps what is missing from a student who is still working", () => {
    const { feedback } = gradeOne("shop-keys", "lab.demo.paid: [shop.order.paid]", LAB_01, { discreet: true });
    expect(feedback.en).toContain("lacks 1 entry");
    expect(feedback.en + feedback.zh).not.toMatch(/cart|refund/);
  });

  const comparing = (compare) =>
    graderOf({
      kind: "predict",
      steps: [
        { queue: { name: "q" } },
        { publish: { key: "q", bodies: ["a", "b", "a"] } },
        { publish: { key: "lost", body: "c" } },
      ],
      ask: ["q"],
      by: "body",
      compare,
    });

  test.each([
    ["set", ["correct", "correct", "correct"]],
    ["copies", ["correct", "correct", "partial"]],
    ["order", ["correct", "partial", "partial"]],
  ])("counts order and copies only as %s asks", (compare, statuses) => {
    const grader = comparing(compare);
    expect(["a, b, a", "a, a, b", "a, b"].map((list) => gradeOne("e", `q: [${list}]`, grader).status)).toEqual(
      statuses,
    );
  });

  test("never gains from one more wrong entry", () => {
    const graders = ["set", "copies", "order"].map(comparing);
    const entries = fc.array(fc.constantFrom("a", "b", "c", "z"), { maxLength: 5 });
    fc.assert(
      fc.property(fc.constantFrom(...graders), entries, fc.constantFrom("c", "z"), (grader, list, wrong) => {
        const score = (written) => gradeOne("e", `q: [${written}]`, grader).score;
        expect(score([...list, wrong])).toBeLessThanOrEqual(score(list));
      }),
    );
  });
});

describe("a witness", () => {
  const grader = graderOf({
    kind: "witness",
    given: [
      { exchange: { name: "x", type: "topic" } },
      { queue: { name: "a", bindings: [{ source: "x", key: "a.#" }] } },
      { queue: { name: "b", bindings: [{ source: "x", key: "*.*" }] } },
    ],
    from: "x",
    reaches: ["a"],
    misses: ["b"],
  });

  test("is any key that the engine confirms", () => {
    for (const answer of ["key: a", "a.随便.什么", "key: [a.b.c]"])
      expect(gradeOne("e", answer, grader).status).toBe("correct");
  });

  test("is refuted with the binding that decides it", () => {
    expect(gradeOne("e", "key: a.b", grader).feedback.en).toContain("reaches `b`: the binding `*.*` matches");
    expect(gradeOne("e", "key: [a, b]", grader).status).toBe("invalid");
  });
});

describe("a choice", () => {
  const { solution, prompt } = questionsFor(LAB_01, { student: STUDENT }).find(({ id }) => id === "not-silent");
  const [first, second] = solution.match(/[A-Z]/g);
  const letters = prompt.en.match(/^[A-Z](?=\))/gm);

  test.each([
    `${second}${first}`,
    `${first}，${second}`.toLowerCase(),
    `${first} and ${second}`,
    `- ${first}\n- ${second}`,
  ])("may be typed as %j", (answer) => expect(gradeOne("not-silent", answer).status).toBe("correct"));

  test("follows the one formula", () => {
    expect(gradeOne("not-silent", first).score).toBe(0.5);
    expect(gradeOne("not-silent", letters.join(", ")).score).toBe(0);
    expect(gradeOne("not-silent", "I").status).toBe("invalid");
  });
});

test("prose waits for a mark only when the course gives it points", () => {
  const text = solvedSheet(LAB_01, { student: STUDENT }, "zh", { "shop-reasons": "因为 # 匹配多段。" });
  const [off, on] = [grade(text), grade(text, LAB_01, { prose: true })];
  expect([off.score, off.exercises.at(-1)]).toMatchObject([off.max, { status: "manual", score: 0, max: 0 }]);
  expect([on.score, on.max, on.exercises.at(-1)]).toMatchObject([
    null,
    off.max + 2,
    { status: "manual", score: null, max: 2 },
  ]);
});
