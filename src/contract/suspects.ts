import type { Budget } from "../analysis/budget.ts";
import { allOf, EVERYTHING, type MessageSet } from "../analysis/message-set.ts";
import {
  alternateOf,
  type Binding,
  BUILT_IN_EXCHANGES,
  DEFAULT_EXCHANGE,
  EXCHANGE_TYPES,
  type Exchange,
} from "../engine/topology.ts";
import { tableIdentity } from "../engine/values.ts";

import { groupBy } from "./lists.ts";
import { Doubt, type Questions } from "./questions.ts";
import type { Routing } from "./routing.ts";

// A message that reaches a queue in one routing and not in the other takes, somewhere, a first step that the other
// lacks. It differs just the same when published at that exchange, or at the nearest one above that takes publishes.
// So only the queues below a difference need a question, and only the messages that take such a step.

/** The sets of messages that take a lacking step. Each is worked out when asked for, as that may raise a doubt. */
export type Suspects = (() => MessageSet)[];

const STEPS_PER_SUSPECT = 10;

interface Step {
  to: "queue" | "exchange";
  destination: string;
  taken: () => MessageSet;
}

interface Search {
  /** By the exchange to publish to, then by queue. */
  suspects: Map<string, Map<string, Suspects>>;
  /** The exchanges whose differences could not be followed. */
  doubts: Map<string, Doubt>;
}

/** One of the two routings, with the bindings that it alone holds, by source. */
export interface Side {
  routing: Routing;
  own: Map<string, Binding[]>;
}

export function suspectsIn(
  { routing: has, own }: Side,
  { routing: lacks, own: theirs }: Side,
  questions: Questions,
): Search {
  const { suspects, doubts }: Search = { suspects: new Map(), doubts: new Map() };
  const suspect = (start: string, queue: string, taken: () => MessageSet): void => {
    const byQueue = suspects.get(start) ?? new Map<string, Suspects>();
    suspects.set(start, byQueue);
    if (!byQueue.get(queue)?.push(taken)) byQueue.set(queue, [taken]);
  };
  const exchanges = new Map([...BUILT_IN_EXCHANGES, ...has.vhost.topology.exchanges].map((each) => [each.name, each]));
  exchanges.delete(DEFAULT_EXCHANGE);
  const startsAbove = startFinder(has, lacks, [...exchanges.keys()]);
  for (const exchange of exchanges.values()) {
    const steps = stepsOnlyIn(has, lacks, exchange, own.get(exchange.name), theirs.get(exchange.name));
    if (steps.length === 0) continue;
    const starts = questions.ask((budget) => startsAbove(exchange.name, budget));
    for (const { to, destination, taken } of steps) {
      const doubt = questions.ask((budget) => {
        if (starts instanceof Doubt) throw starts;
        const queues = to === "queue" ? [destination] : [...has.from(destination, budget).queues()];
        budget.spend(STEPS_PER_SUSPECT * queues.length * starts.length);
        for (const start of starts) for (const queue of queues) suspect(start, queue, taken);
      });
      if (doubt) doubts.set(exchange.name, doubt);
      if (questions.exhaustion) return { suspects, doubts };
    }
  }
  for (const { name } of has.vhost.topology.queues) {
    if (!lacks.router.queue(name)) suspect(DEFAULT_EXCHANGE, name, () => EVERYTHING);
  }
  return { suspects, doubts };
}

function stepsOnlyIn(
  has: Routing,
  lacks: Routing,
  exchange: Exchange,
  gone: Binding[] = [],
  gained: Binding[] = [],
): Step[] {
  const { name } = exchange;
  const other = lacks.router.exchange(name);
  const gainsBindings = gained.length > 0;
  // A plugin may weigh all its bindings and arguments together, as a consistent hash does.
  const pluginDiffers =
    !EXCHANGE_TYPES.includes(exchange.type) &&
    (gone.length > 0 || gainsBindings || tableIdentity(exchange.arguments) !== tableIdentity(other?.arguments ?? {}));
  if (!other || lacks.typeOf(name) !== exchange.type || pluginDiffers || (other.internal && !exchange.internal)) {
    return [{ to: "exchange", destination: name, taken: () => EVERYTHING }];
  }
  const steps = [...groupBy(gone, ({ to, destination }) => `${to} ${destination}`).values()].flatMap((bindings) =>
    bindings
      .slice(0, 1)
      .map(({ to, destination }): Step => ({ to, destination, taken: once(() => has.takenByAny(name, bindings)) })),
  );
  const alternate = alternateOf(exchange);
  if (alternate === undefined || (alternate === alternateOf(other) && !gainsBindings)) return steps;
  const taken = once(() => {
    const caught = alternate === alternateOf(other) ? lacks.takenByAny(name, gained) : EVERYTHING;
    return allOf([caught, has.unmatchedAt(name)]);
  });
  return [...steps, { to: "exchange", destination: alternate, taken }];
}

/** Finds where a message on its way to an exchange can have come in. */
function startFinder(has: Routing, lacks: Routing, names: string[]): (exchange: string, budget: Budget) => string[] {
  const above = once(() => {
    const links = names.flatMap((source) =>
      [...has.linksFrom(source).exchange.keys()].map((name) => ({ source, name })),
    );
    return groupBy(links, ({ name }) => name);
  });
  return (exchange, budget) => {
    const found = new Set([exchange]);
    for (const name of found) {
      if (has.isOpenToClients(name) && lacks.isOpenToClients(name)) continue;
      for (const { source } of above().get(name) ?? []) found.add(source);
      budget.spend(1 + (above().get(name)?.length ?? 0));
    }
    return [...found].filter((name) => has.isOpenToClients(name) || has.isFedByBroker(name));
  };
}

function once<T>(work: () => T): () => T {
  let result: T | undefined;
  return () => (result ??= work());
}
