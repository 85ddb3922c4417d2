import type { Engine } from "../engine/engine.ts";
import type { Event } from "../engine/events.ts";
import { envelopeOf } from "../engine/router.ts";
import type { Step } from "../engine/steps.ts";
import type { Table } from "../engine/values.ts";
import { type Belief, declared, rewriting } from "./belief.ts";

/** Stands between an engine and each of its steps, in scenarios that have one of these verbs. */
function around(verbs: Step["verb"][], handle: (step: Step, apply: () => Event[], engine: Engine) => Event[]): Belief {
  return {
    concerns: ({ verb }) => verbs.includes(verb),
    tamper(engine) {
      const apply = engine.apply.bind(engine);
      engine.apply = (step) => handle(step, () => apply(step), engine);
    },
  };
}

function queuesDefaultTo(defaults: Table, concerns: Belief["concerns"]): Belief {
  return { concerns, ...rewriting("queue", (step) => ({ ...step, arguments: { ...defaults, ...step.arguments } })) };
}

const confirmMeansQueued = around(["publish"], (step, apply, { router }) => {
  const isUnroutable =
    step.verb === "publish" && router.route(step.exchange, envelopeOf(step.key, step.headers)).length === 0;
  return apply().map((event) => (isUnroutable && event.type === "confirmed" ? { ...event, type: "nacked" } : event));
});

const requeueAtTail = around(["consume"], (step, apply, { queues }) => {
  const events = apply();
  const backlog = step.verb === "queue" && queues.byName.get(step.name)?.backlog;
  if (backlog) {
    const insert = backlog.insert.bind(backlog);
    let arrivals = 0;
    backlog.insert = (stay) => insert({ ...stay, arrival: arrivals++ });
  }
  return events;
});

const crashLosesUnacked = around(["crash"], (step, apply, { consumers }) => {
  const consumer = step.verb === "crash" && consumers.get(step.consumer);
  if (consumer) consumer.held = [];
  return apply();
});

/** After a wait, whatever is overdue is brought to the head, where the engine expires it. */
const expiryAnywhere = around(["wait"], (step, apply, { queues }) => {
  const events = apply();
  for (const queue of step.verb === "wait" ? queues.byName.values() : []) {
    for (const stay of queue.backlog.clear()) {
      queue.backlog.insert(stay.deadline <= queues.now ? { ...stay, priority: 256, arrival: stay.deadline } : stay);
    }
    queue.onTimer();
  }
  queues.forwardDeadLetters();
  return events;
});

const alarmDrops: Belief = {
  rewrite(steps) {
    const raised = new Set<string>();
    return steps.filter((step) => {
      if (step.verb === "alarm") raised[step.raised ? "add" : "delete"](step.kind);
      return step.verb !== "publish" || raised.size === 0;
    });
  },
};

export const DELIVERY_BELIEFS = {
  "unroutable-comes-back": [rewriting("publish", (step) => ({ ...step, mandatory: true }))],
  "confirm-means-queued": [confirmMeansQueued],
  "requeue-to-tail": [requeueAtTail],
  "auto-ack-is-safe": [
    rewriting("consume", (step) => (step.auto_ack ? { ...step, auto_ack: false, prefetch: 0 } : step)),
  ],
  "crash-loses-unacked": [crashLosesUnacked],
  "prefetch-is-no-limit": [rewriting("consume", (step) => ({ ...step, prefetch: 0 }))],
  "requeue-dead-letters": [rewriting("nack", (step) => ({ ...step, requeue: false }))],
  "expiry-anywhere": [expiryAnywhere],
  "overflow-drops-newest": [
    queuesDefaultTo(
      { "x-overflow": "reject-publish-dlx" },
      (step) => step.verb === "queue" && Object.keys(step.arguments).length > 0,
    ),
  ],
  "priority-is-automatic": [queuesDefaultTo({ "x-max-priority": 255 }, (step) => "priority" in step)],
  "durable-queue-is-enough": [
    { ...rewriting("publish", (step) => ({ ...step, persistent: true })), concerns: ({ verb }) => verb === "restart" },
  ],
  "exchange-holds-messages": [
    rewriting("publish", (step, steps) =>
      declared(step.exchange, steps)?.durable === false ? { ...step, persistent: false } : step,
    ),
  ],
  "alarm-drops-messages": [alarmDrops],
} satisfies Record<string, Belief[]>;
