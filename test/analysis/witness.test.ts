import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget, OutOfSteps } from "../../src/analysis/budget.ts";
import { allOf, anyOf, keyMatches, NOTHING, not } from "../../src/analysis/message-set.ts";
import { reach } from "../../src/analysis/reach.ts";
import { findMessage } from "../../src/analysis/witness.ts";
import { envelopeOf, Router } from "../../src/engine/router.ts";
import { wordsOf } from "../../src/engine/topic.ts";
import { topology, WORDS } from "../support/topologies.ts";

const sequences = (length) =>
  length === 0 ? [[]] : sequences(length - 1).flatMap((words) => [...WORDS, "*", "#", "z"].map((w) => [...words, w]));
const SHORT_KEYS = [...new Set([0, 1, 2, 3].flatMap(sequences).map((words) => words.join(".")))];
const HEADERS = [{}, { k: 1 }, { k: "1" }, { k: 2 }].flatMap((k) => [k, { ...k, j: 1 }, { ...k, j: 2 }]);

const onlyIn = (a, b, steps = 100_000) =>
  findMessage(allOf([anyOf(a.map(keyMatches)), not(anyOf(b.map(keyMatches)))]), new Budget(steps))?.key;

test("agrees with brute force, and each witness is real and shortest", () => {
  let found = 0;
  fc.assert(
    fc.property(topology, topology, (...topologies) => {
      const [a, b] = topologies.map((each) => new Router(each));
      const gets = (router, { key, headers }) => router.route("x1", envelopeOf(key, headers)).includes("q1");
      const differs = (sample) => gets(a, sample) && !gets(b, sample);
      const budget = new Budget(100_000);
      const [inA, inB] = [a, b].map((router) => reach(router, "x1", budget).get("q1") ?? NOTHING);
      const witness = findMessage(allOf([inA, not(inB)]), budget);
      const shortest = SHORT_KEYS.find((key) => HEADERS.some((headers) => differs({ key, headers })));
      if (witness) expect(differs(witness)).toBe(true);
      if (shortest !== undefined) expect(wordsOf(witness.key).length).toBe(wordsOf(shortest).length);
      found += Number(Boolean(witness));
    }),
    { numRuns: 1000 },
  );
  expect(found).toBeGreaterThan(200);
});

test("one pattern for each length is not `order.#.error`, but a split at zero words is", () => {
  const byLength = (count) => Array.from({ length: count }, (_, n) => `order.${"*.".repeat(n)}error`);
  expect(wordsOf(onlyIn(["order.#.error"], byLength(12)))).toHaveLength(14);
  expect(onlyIn(["order.#.error"], byLength(123))).toBe(`order${".".repeat(124)}error`);
  expect(onlyIn(["order.#.error"], ["order.*.error"])).toBe("order.error");
  expect(onlyIn(["order.#.error"], ["order.error", "order.#.*.error"])).toBeUndefined();
  expect(onlyIn(["order.error", "order.#.*.error"], ["order.#.error"])).toBeUndefined();
});

test("the empty key has no words, and no key is one empty word", () => {
  expect(onlyIn(["#"], ["*.#"])).toBe("");
  expect(onlyIn(["#."], ["*.*.#"])).toBeUndefined();
});

test("stops at the step limit", () => {
  expect(() => onlyIn(["#.a.#.b.#"], ["#.a.#.b.#.*", "#.a.#.b"], 3)).toThrow(OutOfSteps);
});
