import fc from "fast-check";
import { Engine } from "../../src/engine/engine.ts";
import { declarations, publish } from "../../src/engine/steps.ts";
import { pattern } from "../support/topologies.ts";

const QUEUES = ["q1", "q2", "q3"];
const EXCHANGES = ["x1", "x2", "x3"];
const CONSUMERS = ["c1", "c2", "c3"];

/** A TTL is over at once, never, or well inside the wait that then follows every step. */
const [SHORT_TTL, LONG_TTL, WAIT] = [25, 3_600_000, 150];

const oneOf = (...values) => fc.constantFrom(...values);
const some = (fields) => fc.record(fields, { requiredKeys: [], noNullPrototype: true });
const rarely = (value, otherwise) => fc.oneof({ arbitrary: otherwise, weight: 24 }, value);
const merged = (...parts) => fc.tuple(...parts).map((each) => Object.assign({}, ...each));
const maybe = (fields) => fc.oneof(fc.constant({}), fc.constant({}), fc.record(fields));

const queueName = rarely(oneOf("missing", "amq.q"), oneOf(...QUEUES, "q1"));
const exchangeName = rarely(oneOf("missing", "", "amq.topic", "amq.match"), oneOf(...EXCHANGES, "x1"));
const key = fc.oneof(
  fc.array(oneOf("a", "b", "a", ""), { maxLength: 3 }).map((words) => words.join(".")),
  oneOf(...QUEUES),
);
const headerValue = oneOf(1, "1", true, null, [1], { n: 1 });

const exchange = (name) =>
  fc.record({
    name,
    type: rarely(oneOf("nonsense"), oneOf("topic", "fanout", "fanout", "direct", "headers")),
    durable: rarely(oneOf(false), oneOf(true)),
    internal: rarely(oneOf(true), oneOf(false)),
    arguments: maybe({ "alternate-exchange": exchangeName }),
  });

const oddArgument = oneOf(
  { "x-message-ttl": -1 },
  { "x-max-length": "2" },
  { "x-overflow": "drop-tail" },
  { "x-max-priority": 256 },
  { "x-dead-letter-routing-key": "a" },
  { "x-delivery-limit": 3 },
  { "x-dead-letter-strategy": "at-most-once" },
  { "x-max-in-memory-length": 3 },
  { "x-max-age": "1D" },
  { "x-queue-mode": "lazy" },
  { "x-queue-version": 2 },
  { "x-queue-type": "classic" },
  { "x-queue-leader-locator": "balanced" },
  { "x-queue-master-locator": "client-local" },
  { "x-single-active-consumer": false },
  { "x-max-lenght": 1 },
);

const queue = (name) =>
  fc.record({
    name,
    durable: rarely(oneOf(false), oneOf(true)),
    arguments: merged(
      fc.oneof(
        fc.constant({}),
        fc.record({ "x-dead-letter-exchange": exchangeName }),
        fc.record({ "x-dead-letter-exchange": oneOf(""), "x-dead-letter-routing-key": queueName }),
        fc.record({ "x-dead-letter-exchange": oneOf(""), "x-dead-letter-routing-key": oneOf("q3", "q2") }),
        fc.record({ "x-dead-letter-exchange": oneOf("", ...EXCHANGES), "x-dead-letter-routing-key": key }),
      ),
      maybe({ "x-max-length": oneOf(2, 1, 3, 0) }),
      rarely(fc.record({ "x-max-length-bytes": oneOf(3, 6) }), fc.constant({})),
      maybe({ "x-overflow": oneOf("drop-head", "reject-publish", "reject-publish-dlx") }),
      maybe({ "x-message-ttl": oneOf(LONG_TTL, 0) }),
      maybe({ "x-max-priority": oneOf(2, 5, 0) }),
      rarely(oddArgument, fc.constant({})),
    ),
  });

const binding = merged(
  fc.record({
    source: exchangeName,
    key: fc.oneof(pattern, oneOf("#", "#", "a", ...QUEUES)),
    arguments: fc.oneof(
      fc.constant({}),
      some({ "x-match": oneOf("all", "any", "all-with-x", "any-with-x"), k: headerValue, "x-j": headerValue }),
      rarely(oneOf({ "x-match": "ANY" }), oneOf({}, { "x-match": "all-with-x", "x-first-death-reason": "rejected" })),
    ),
  }),
  fc.oneof(
    { arbitrary: fc.record({ to: oneOf("queue"), destination: queueName }), weight: 4 },
    fc.record({ to: oneOf("exchange"), destination: exchangeName }),
  ),
);

const message = merged(
  fc.oneof(fc.record({ exchange: exchangeName, key }), fc.record({ exchange: oneOf(""), key: queueName })),
  fc.record({
    headers: merged(
      some({ k: headerValue, "x-j": headerValue }),
      fc.oneof(
        { arbitrary: fc.constant({}), weight: 5 },
        some({ CC: fc.array(key, { maxLength: 2 }), BCC: fc.tuple(key) }),
      ),
    ),
    mandatory: fc.boolean(),
    persistent: fc.boolean(),
  }),
  maybe({ priority: fc.nat(6) }),
  fc.oneof({ arbitrary: fc.constant({}), weight: 4 }, fc.record({ expiration: oneOf(0, LONG_TTL) })),
);

const action = (weight, verb, fields) => ({ weight, arbitrary: fields.map((each) => ({ ...each, verb })) });
const settlement = { pick: fc.nat(11), multiple: oneOf(false, false, true) };

const actions = fc.array(
  fc.oneof(
    action(20, "publish", message),
    action(
      6,
      "consume",
      fc.record({
        consumer: oneOf(...CONSUMERS),
        queue: queueName,
        prefetch: oneOf(1, 0, 2),
        auto_ack: oneOf(false, false, false, true),
      }),
    ),
    action(4, "ack", fc.record(settlement)),
    action(8, "nack", fc.record({ ...settlement, requeue: oneOf(false, false, true) })),
    action(2, "crash", fc.record({ pick: fc.nat(2) })),
    action(1, "bind", binding),
    action(1, "unbind", fc.record({ pick: fc.nat(8) })),
    action(1, "inspect", fc.record({ queue: queueName, utilisation: oneOf(false) })),
    fc.oneof(
      action(1, "purge", fc.record({ queue: queueName })),
      action(1, "delete", fc.record({ kind: oneOf("queue"), name: queueName })),
      action(1, "delete", fc.record({ kind: oneOf("exchange"), name: exchangeName })),
      action(1, "queue", queue(queueName)),
      action(1, "exchange", exchange(exchangeName)),
    ),
  ),
  { maxLength: 50, size: "max" },
);

/** What is drawn and shrunk. `stepsOf` makes it a valid scenario. */
export const plan = fc.record({
  exchanges: fc.tuple(...EXCHANGES.map((name) => exchange(fc.constant(name)))),
  queues: fc.tuple(...QUEUES.map((name) => queue(fc.constant(name)))),
  bindings: fc.array(binding, { maxLength: 9, size: "max" }),
  timed: rarely(oneOf(true), oneOf(false)),
  actions,
});

/** An ack must name a message that is held, so the steps are chosen while the engine follows them. */
export function stepsOf({ actions, timed, ...topology }, rules) {
  const engine = new Engine(rules);
  const steps = [];
  const add = (step) => {
    steps.push(JSON.parse(JSON.stringify(step)));
    engine.apply(steps.at(-1));
  };
  const [first, ...others] = topology.queues;
  const queues = [
    timed ? { ...first, arguments: { ...first.arguments, "x-message-ttl": SHORT_TTL } } : first,
    ...others,
  ];
  declarations({ ...topology, queues }).forEach(add);
  for (const [index, each] of actions.entries()) {
    const step = concrete(each, `m${index}`, engine);
    if (step) add(step);
    if (step && timed) add({ verb: "wait", ms: WAIT });
  }
  // What a leaving consumer gives back would otherwise be read in a race with its TTL.
  for (const consumer of timed ? [...engine.consumers.keys()] : []) {
    [
      { verb: "crash", consumer },
      { verb: "wait", ms: WAIT },
    ].forEach(add);
  }
  return steps;
}

function concrete({ pick, ...step }, body, engine) {
  const consumers = [...engine.consumers.values()];
  const picked = (options) => options.length > 0 && { ...step, ...options[pick % options.length] };
  switch (step.verb) {
    case "publish":
      return publish({ ...step, body });
    case "consume":
      return !engine.consumers.has(step.consumer) && step;
    case "ack":
    case "nack":
      return picked(
        consumers.flatMap(({ consumer, held }) =>
          held.map(({ message }) => ({ consumer, body: message.published.body })),
        ),
      );
    case "crash":
      return picked(consumers.map(({ consumer }) => ({ consumer })));
    case "unbind":
      return picked(engine.router.topology().bindings);
    default:
      return step;
  }
}
