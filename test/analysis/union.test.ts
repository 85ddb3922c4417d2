import fc from "fast-check";
import { expect, test } from "vitest";
import { Budget } from "../../src/analysis/budget.ts";
import { allOf, anyOf, contains, headersMatch, keyEquals, keyMatches, not } from "../../src/analysis/message-set.ts";
import { findMessage } from "../../src/analysis/witness.ts";
import { judgeBinding } from "../../src/engine/binding-verdict.ts";
import { wordsOf } from "../../src/engine/topic.ts";

const key = fc
  .array(fc.constantFrom("a", "b", "c", "*", "#"), { minLength: 1, maxLength: 3 })
  .map((words) => words.join("."));
const value = fc.constantFrom(1, "1", null, [], {});
const table = fc.record(
  { "x-match": fc.constantFrom("all", "all", "any"), j: value, k: value },
  { requiredKeys: ["j"] },
);
const binding = fc.oneof(
  { weight: 3, arbitrary: fc.record({ type: fc.constantFrom("topic", "direct"), key }) },
  fc.record({ type: fc.constant("headers"), arguments: table }),
);
// Long enough to be indexed.
const bindings = fc.array(binding, { minLength: 9, maxLength: 14 });

const setOf = (list) =>
  anyOf(
    list.map((each) =>
      each.arguments ? headersMatch(each.arguments) : (each.type === "topic" ? keyMatches : keyEquals)(each.key),
    ),
  );
const takes = (list, sample) => list.some((each) => judgeBinding(each.type, each, sample).matches);

const longer = (keys) => keys.flatMap((start) => [..."abcz*#"].map((word) => `${start}.${word}`));
const KEYS = ["", ..."abcz*#", ...longer([..."abcz*#"])];
const HEADERS = [{}, { j: 1 }, { j: "1" }, { j: 2 }, { j: [] }].flatMap((j) => [
  j,
  ...[1, "1", 2, {}].map((k) => ({ ...j, k })),
]);
const SAMPLES = KEYS.flatMap((key) => HEADERS.map((headers) => ({ key, headers })));

test("an indexed union holds what its bindings take", () => {
  fc.assert(
    fc.property(bindings, fc.array(fc.constantFrom(...SAMPLES), { minLength: 10 }), (list, samples) => {
      const set = setOf(list);
      for (const sample of samples) expect(contains(set, sample)).toBe(takes(list, sample));
    }),
  );
});

test("witnesses among indexed unions are real and shortest", () => {
  const outcomes = new Set();
  fc.assert(
    fc.property(bindings, bindings, bindings, (a, b, c) => {
      const wanted = (sample) => takes(a, sample) && takes(b, sample) && !takes(c, sample);
      const witness = findMessage(allOf([setOf(a), setOf(b), not(setOf(c))]), new Budget(100_000));
      const shortest = SAMPLES.find(wanted);
      if (witness) expect(wanted(witness)).toBe(true);
      if (shortest) expect(wordsOf(witness.key).length).toBe(wordsOf(shortest.key).length);
      outcomes.add(Boolean(witness));
    }),
    { numRuns: 80 },
  );
  expect(outcomes.size).toBe(2);
});

test("a question costs the same steps whether or not its unions were indexed before", () => {
  const many = anyOf(Array.from({ length: 500 }, (_, n) => keyMatches(`w${n}.*`)));
  const cost = () => {
    const budget = new Budget(1000);
    expect(findMessage(allOf([keyMatches("w7.#"), not(many)]), budget).key).toBe("w7");
    return 1000 - budget.remaining;
  };
  expect(cost()).toBe(cost());
  expect(cost()).toBeLessThan(20);
});
