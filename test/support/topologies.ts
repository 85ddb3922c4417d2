import fc from "fast-check";

export const WORDS = ["a", "b", ""];
export const QUEUES = ["q1", "q2"];
const EXCHANGES = ["x1", "x2", "x3"];

export const pattern = fc
  .array(fc.constantFrom(...WORDS, "a", "*", "#"), { maxLength: 3 })
  .map((words) => words.join("."))
  .filter((key) => key !== "#.#.#");

const bindingArguments = fc.record(
  { "x-match": fc.constantFrom("all", "any"), k: fc.constantFrom(1, "1", null), j: fc.constantFrom(1, null) },
  { requiredKeys: [], noNullPrototype: true },
);

const exchange = (name) =>
  fc.record({
    name: fc.constant(name),
    type: fc.constantFrom("topic", "topic", "topic", "direct", "fanout", "headers"),
    durable: fc.constant(true),
    internal: fc.constant(false),
    arguments: fc.constantFrom({}, {}, ...EXCHANGES.map((other) => ({ "alternate-exchange": other }))),
  });

const binding = fc
  .record({
    source: fc.constantFrom("x1", ...EXCHANGES),
    destination: fc.constantFrom(...QUEUES, ...QUEUES, ...EXCHANGES),
    key: pattern,
    arguments: bindingArguments,
  })
  .map((fields) => ({ ...fields, to: QUEUES.includes(fields.destination) ? "queue" : "exchange" }));

/** Small topologies with cycles and alternate exchanges, published to at `x1`. */
export const topology = fc.record({
  exchanges: fc.tuple(...EXCHANGES.map(exchange)),
  queues: fc.constant(QUEUES.map((name) => ({ name, durable: true, arguments: {} }))),
  bindings: fc.array(binding, { maxLength: 7, size: "max" }),
});
