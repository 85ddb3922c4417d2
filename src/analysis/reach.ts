import type { Router } from "../engine/router.ts";
import { DEFAULT_EXCHANGE } from "../engine/topology.ts";
import { type Budget, OutOfSteps } from "./budget.ts";
import { Flows, type Link } from "./flows.ts";
import { allOf, anyOf, EVERYTHING, keyEquals, type MessageSet, NOTHING } from "./message-set.ts";

const MAX_HOPS = 200;

/** Of all messages published to `start`, those that reach each queue. Queues with no way to them are left out. */
export function reach(router: Router, start: string, budget: Budget): Map<string, MessageSet> {
  const from = new Reach(new Flows(router), start, budget);
  return new Map([...from.queues()].map((queue) => [queue, from.queue(queue, budget)]));
}

/** Where the messages published to one exchange go. A question costs only what lies on the way to its queue. */
export class Reach {
  /** Each exchange that they can come to, with the links that lead there. */
  readonly exchanges = new Map<string, Link[]>();
  private readonly flows: Flows;
  private readonly start: string;
  private readonly settled = new Map<string, MessageSet>();
  private queued: MessageSet | undefined;

  constructor(flows: Flows, start: string, budget: Budget) {
    this.flows = flows;
    this.start = start;
    this.settled.set(start, EVERYTHING);
    this.exchanges.set(start, []);
    for (const name of this.exchanges.keys()) {
      const links = flows.linksFrom(name).exchange;
      budget.spend(1 + (links.size >> 4));
      for (const [destination, link] of links) {
        if (!this.exchanges.get(destination)?.push(link)) this.exchanges.set(destination, [link]);
      }
    }
  }

  queues(): Set<string> {
    if (this.start === DEFAULT_EXCHANGE) return new Set(this.flows.router.topology().queues.map(({ name }) => name));
    return new Set([...this.exchanges.keys()].flatMap((name) => [...this.flows.linksFrom(name).queue.keys()]));
  }

  queue(name: string, budget: Budget): MessageSet {
    const { flows, exchanges } = this;
    if (this.start === DEFAULT_EXCHANGE) return flows.router.queue(name) ? keyEquals(name) : NOTHING;
    const into = flows.linksInto(name);
    const links =
      into.length <= exchanges.size
        ? into.filter(({ source }) => exchanges.has(source))
        : [...exchanges.keys()].flatMap((source) => flows.linksFrom(source).queue.get(name) ?? []);
    return this.through(links, { path: new Set(), cuts: 0, budget });
  }

  /** The messages that reach at least one queue. */
  someQueue(budget: Budget): MessageSet {
    if (this.start === DEFAULT_EXCHANGE) this.queued ??= anyOf([...this.queues()].map(keyEquals));
    this.queued ??= this.through(
      [...this.exchanges.keys()].flatMap((source) => {
        const bindings = this.flows.router.bindingsFrom(source).filter(({ to }) => to === "queue");
        return bindings.length > 0 ? { source, bindings, alternate: false } : [];
      }),
      { path: new Set(), cuts: 0, budget },
    );
    return this.queued;
  }

  private through(links: readonly Link[], walk: Walk): MessageSet {
    walk.budget.spend(links.length >> 4);
    return anyOf(links.map((link) => allOf([this.arriving(link.source, walk), this.flows.passedBy(link)])));
  }

  /** A way round a cycle adds nothing, so it is cut; what was worked out under a cut holds for that path only. */
  private arriving(exchange: string, walk: Walk): MessageSet {
    const known = this.settled.get(exchange);
    if (known) return known;
    const { path, cuts, budget } = walk;
    budget.spend();
    if (path.size >= MAX_HOPS) throw new OutOfSteps();
    if (path.has(exchange)) {
      walk.cuts++;
      return NOTHING;
    }
    path.add(exchange);
    const set = this.through(this.exchanges.get(exchange) ?? [], walk);
    path.delete(exchange);
    if (walk.cuts === cuts) this.settled.set(exchange, set);
    return set;
  }
}

interface Walk {
  path: Set<string>;
  cuts: number;
  budget: Budget;
}
