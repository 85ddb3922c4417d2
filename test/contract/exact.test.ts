import fc from "fast-check";
import { expect, test } from "vitest";
import { checkContract } from "../../src/contract/check.ts";
import { envelopeOf, Router } from "../../src/engine/router.ts";
import { wordsOf } from "../../src/engine/topic.ts";
import { TopicTrie } from "../../src/engine/topic-trie.ts";
import { pattern, QUEUES, topology, WORDS } from "../support/topologies.ts";
import { ofTopology, promising } from "./support.ts";

const RUNS = Number(process.env.KEEL_RUNS ?? 300);

const sequences = (length) =>
  length === 0 ? [[]] : sequences(length - 1).flatMap((words) => [...WORDS, "*", "#", "z"].map((w) => [...words, w]));
const KEYS = [...new Set(["", ...QUEUES, ...[1, 2, 3].flatMap(sequences).map((words) => words.join("."))])];
const HEADERS = [{}, { k: 1 }, { k: "1" }, { k: 2 }].flatMap((k) => [k, { ...k, j: 1 }, { ...k, j: 2 }]);
const samplesFor = (...topologies) => {
  const hasHeaders = topologies.some(({ exchanges }) => exchanges.some(({ type }) => type === "headers"));
  return KEYS.flatMap((key) => (hasHeaders ? HEADERS : [{}]).map((headers) => ({ key, headers })));
};
const route = (router, exchange, { key, headers }) => router.route(exchange, envelopeOf(key, headers));
const publish = (router, exchange, sample) =>
  router.exchange(exchange)?.internal ? [] : route(router, exchange, sample);

/** Sometimes with enough bindings between two ends for the analysis to index them. */
const crowded = fc.tuple(topology, fc.array(pattern, { minLength: 12, maxLength: 20 })).map(([table, keys]) => {
  const [first] = table.bindings;
  const more = keys.filter((key) => /[ab]/.test(key)).flatMap((key) => (first ? { ...first, key } : []));
  return { ...table, bindings: [...table.bindings, ...more] };
});
const tables = fc.oneof(topology, topology, crowded);

/** With internal and undeclared things. */
const varied = fc
  .tuple(tables, fc.constantFrom("", "x1", "x2", "x3"), fc.constantFrom("", "", "", "", "x2", "q2"))
  .map(([{ exchanges, queues, bindings }, internal, absent]) => ({
    exchanges: exchanges
      .filter(({ name }) => name !== absent)
      .map((each) => ({ ...each, internal: each.name === internal })),
    queues: queues.filter(({ name }) => name !== absent),
    bindings,
  }));

/** Mostly a table and a small edit of it, where a short cut could overlook something. */
const pairs = fc.tuple(varied, varied, fc.nat(7), fc.nat(2), fc.nat(5)).map(([a, b, dropped, added, kind]) => {
  const bindings = [...a.bindings.filter((_each, index) => index !== dropped), ...b.bindings.slice(0, added)];
  const exchanges = a.exchanges.map(
    (each, index) => (index === added && b.exchanges.find(({ name }) => name === each.name)) || each,
  );
  return [a, [b, { ...a, exchanges }, { ...a, exchanges, bindings }][kind] ?? { ...a, bindings }];
});

test("effects agree with brute force: none is missed, and each key is real and shortest", () => {
  const seen = { changed: 0, unchanged: 0, undecided: 0 };
  fc.assert(
    fc.property(pairs, ([before, after]) => {
      const { effects, routing, drift } = checkContract(ofTopology(before), ofTopology(after)).vhosts[0].comparison;
      const [a, b] = [new Router(before), new Router(after)];
      const sides = { stops: [a, b], starts: [b, a] };
      const shortest = new Map();
      for (const sample of samplesFor(before, after)) {
        for (const exchange of ["", "x1", "x2", "x3"]) {
          const [was, is] = [publish(a, exchange, sample), publish(b, exchange, sample)];
          for (const queue of QUEUES.filter((name) => was.includes(name) !== is.includes(name))) {
            const id = `${queue} ${was.includes(queue) ? "stops" : "starts"}`;
            if (!shortest.has(id)) shortest.set(id, wordsOf(sample.key).length);
          }
        }
      }
      const found = effects.filter(({ change }) => change in sides);
      for (const effect of found) {
        const gets = sides[effect.change].map((router) =>
          publish(router, effect.exchange, effect).includes(effect.queue),
        );
        expect(gets).toEqual([true, false]);
      }
      for (const [id, words] of shortest) {
        const own = found.filter(({ queue, change }) => `${queue} ${change}` === id);
        expect(Math.min(...own.map(({ key }) => wordsOf(key).length))).toBe(words);
      }
      expect(routing).toBe(found.length > 0 ? "changed" : "unchanged");
      if (drift.length > 0) seen[routing]++;
    }),
    { numRuns: RUNS },
  );
  expect(Math.min(seen.changed, seen.unchanged)).toBeGreaterThan(RUNS / 10);
});

test("promises agree with brute force", () => {
  const seen = new Set();
  const kinds = fc.constantFrom("reaches", "never-reaches", "never-dropped");
  fc.assert(
    fc.property(tables, kinds, pattern, fc.constantFrom({}, { k: 1 }), (table, kind, every, headers) => {
      const claim = { kind, from: "x1", every, headers, queue: kind === "never-dropped" ? undefined : "q1" };
      const [{ status, counterexample }] = checkContract(ofTopology(table), undefined, promising(claim)).vhosts[0]
        .promises;
      const [router, promised] = [new Router(table), new TopicTrie()];
      promised.add(every, true);
      const breaks = (sample) => {
        if (promised.match(sample.key).length === 0 || (headers.k && sample.headers.k !== 1)) return false;
        const reached = route(router, "x1", sample);
        return kind === "never-dropped" ? reached.length === 0 : reached.includes("q1") !== (kind === "reaches");
      };
      const shortest = KEYS.find((key) => HEADERS.some((each) => breaks({ key, headers: each })));
      if (status !== "proved") expect(breaks(counterexample)).toBe(true);
      if (shortest !== undefined) expect(wordsOf(counterexample.key)).toHaveLength(wordsOf(shortest).length);
      seen.add(`${kind} ${status}`);
    }),
    { numRuns: RUNS * 2 },
  );
  expect(seen.size).toBe(6);
});

test("dead letters are a fault only if none can arrive, and no loss goes untold", () => {
  const seen = new Set();
  const keys = fc.constantFrom({}, {}, { "x-dead-letter-routing-key": "a" }, { "x-dead-letter-routing-key": "q2" });
  fc.assert(
    fc.property(topology, fc.constantFrom("", "x1", "x2"), keys, (table, exchange, fixed) => {
      const [first, second] = table.queues;
      const full = {
        ...table,
        queues: [{ ...first, arguments: { "x-dead-letter-exchange": exchange, ...fixed } }, second],
      };
      const { findings } = checkContract(ofTopology(full), undefined).vhosts[0];
      const severity = findings.find(({ kind }) => kind === "dead-letters-dropped")?.severity;
      const router = new Router(full);
      const arrives = (sample) =>
        route(router, exchange, { ...sample, key: Object.values(fixed)[0] ?? sample.key }).length > 0;
      const samples = samplesFor(full);
      const bound = samples.filter((sample) =>
        ["x1", "x2", "x3"].some((name) => route(router, name, sample).includes("q1")),
      );
      if (severity === "fault")
        expect([...bound, ...samples.filter(({ key }) => key === "q1")].some(arrives)).toBe(false);
      if (severity === undefined) expect(bound.every(arrives)).toBe(true);
      seen.add(severity);
    }),
    { numRuns: RUNS },
  );
  expect(seen.size).toBe(3);
});
