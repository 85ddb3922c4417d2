import fc from "fast-check";
import { expect, test } from "vitest";
import { wordsOf } from "../../src/engine/topic.ts";
import { alignTopic } from "../../src/engine/topic-alignment.ts";
import { TopicTrie } from "../../src/engine/topic-trie.ts";

// `Aa` and `BB` share a hash in the trie.
const WORDS = ["a", "Aa", "BB", "", "订单", "a*", "##"];
const dotted = (words) => fc.array(fc.constantFrom(...words), { maxLength: 6 }).map((each) => each.join("."));
const [pattern, key] = [dotted([...WORDS, "*", "*", "#", "#"]), dotted([...WORDS, "*", "#"])];

/** The rule as RabbitMQ's documentation states it. */
function byDefinition([first, ...rest], words) {
  if (first === undefined) return words.length === 0;
  if (first === "#") return [...words, null].some((_, taken) => byDefinition(rest, words.slice(taken)));
  return words.length > 0 && (first === "*" || first === words[0]) && byDefinition(rest, words.slice(1));
}

test("the trie finds exactly the patterns that match, each once", () => {
  const property = fc.property(fc.uniqueArray(pattern, { maxLength: 30 }), fc.array(key), (patterns, keys) => {
    const trie = new TopicTrie();
    for (const each of patterns) trie.add(each, each);
    for (const each of keys) {
      const expected = patterns.filter((candidate) => byDefinition(wordsOf(candidate), wordsOf(each)));
      expect(trie.match(each).toSorted()).toEqual(expected.toSorted());
    }
  });
  fc.assert(property, { numRuns: 1000 });
});

test("an alignment agrees with the trie, and accounts for every word of both sides", () => {
  const property = fc.property(pattern, key, (bound, published) => {
    const trie = new TopicTrie();
    trie.add(bound, bound);
    const { matches, columns } = alignTopic(bound, published);
    expect(matches).toBe(trie.match(published).length === 1);
    expect(columns.flatMap((column) => column.pattern ?? [])).toEqual(wordsOf(bound));
    expect(columns.flatMap((column) => column.words)).toEqual(wordsOf(published));
  });
  fc.assert(property, { numRuns: 5000 });
});

test.each([
  ["order.*.error", "order.error", { pattern: "*", verdict: "missing" }],
  ["order.*.error", "order.pay.retry.error", { words: ["retry"], verdict: "extra" }],
  ["order.#.error", "pay.retry.error", { pattern: "order", verdict: "different" }],
])("%s misses %s at one word", (bound, published, fault) => {
  expect(alignTopic(bound, published).faults).toMatchObject([fault]);
});

test("a pattern that would make backtracking take for ever is matched", () => {
  const [bound, published] = [`${"#.a.".repeat(60)}b`, `${"a.".repeat(120)}c`];
  const trie = new TopicTrie();
  trie.add(bound, bound);
  expect(trie.match(published)).toEqual([]);
  expect(alignTopic(bound, published).faults).toHaveLength(1);
});
