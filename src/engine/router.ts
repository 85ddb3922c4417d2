import { type Matcher, matcherFor } from "./matchers.ts";
import { type Rules, rulesFor } from "./rules.ts";
import {
  alternateOf,
  type Binding,
  BUILT_IN_EXCHANGES,
  bindingIdentity,
  DEFAULT_EXCHANGE,
  type Exchange,
  isBuiltIn,
  type Queue,
  type ResourceKind,
  type Topology,
} from "./topology.ts";
import { lookUp, type Table } from "./values.ts";

/** What routing sees of a message: its key, then any `CC` and `BCC` keys, and its headers. */
export interface Envelope {
  keys: readonly string[];
  headers: Table;
}

/** One exchange on a message's way. */
export interface Visit {
  exchange: Exchange;
  matched: readonly Binding[];
  /** Where the message was sent for want of a match. It may not exist. */
  alternate?: string;
}

/** Where a binding leads. The mark stands in for a set of places visited, which would cost more than matching. */
interface Stop {
  readonly name: string;
  lastReachedBy: number;
}

interface QueueStop extends Stop {
  readonly queue: Queue;
}

interface ExchangeStop extends Stop {
  readonly exchange: Exchange;
  readonly links: Map<string, Link>;
  /** Built on the first message after a removal. */
  matcher: Matcher<Link> | undefined;
}

interface Link {
  readonly binding: Binding;
  readonly stop: QueueStop | ExchangeStop;
}

function reachesFirst(message: number, stop: Stop): boolean {
  if (stop.lastReachedBy === message) return false;
  stop.lastReachedBy = message;
  return true;
}

export function envelopeOf(key: string, headers: Table = {}): Envelope {
  if (!Object.hasOwn(headers, "CC") && !Object.hasOwn(headers, "BCC")) return { keys: [key], headers };
  const { BCC: _hidden, ...visible } = headers;
  const copies = ["CC", "BCC"].flatMap((name) => lookUp(headers, name)).filter((copy) => typeof copy === "string");
  return { keys: [key, ...copies], headers: visible };
}

/** Holds a topology and follows messages through it. It refuses nothing: see `checks.ts` for that. */
export class Router {
  private readonly exchanges = new Map<string, ExchangeStop>();
  private readonly queues = new Map<string, QueueStop>();
  private readonly rules: Rules;
  private messages = 0;

  /** Bindings with a missing end are left out, as no broker would hold them. */
  constructor(topology: Partial<Topology> = {}, rules: Rules = rulesFor()) {
    this.rules = rules;
    // A policy can give a built-in exchange an alternate, so the topology's own entry comes first.
    this.add({ ...topology, exchanges: [...(topology.exchanges ?? []), ...BUILT_IN_EXCHANGES] });
  }

  /** What is there already stays as it is. */
  add({ exchanges = [], queues = [], bindings = [] }: Partial<Topology>): void {
    for (const exchange of exchanges) this.addExchange(exchange);
    for (const queue of queues) this.addQueue(queue);
    for (const binding of bindings) this.bind(binding);
  }

  exchange(name: string): Exchange | undefined {
    return this.exchanges.get(name)?.exchange;
  }

  queue(name: string): Queue | undefined {
    return this.queues.get(name)?.queue;
  }

  bindingsFrom(exchange: string): Binding[] {
    return Array.from(this.exchanges.get(exchange)?.links.values() ?? [], ({ binding }) => binding);
  }

  topology(): Topology {
    return {
      exchanges: [...this.exchanges.values()].map(({ exchange }) => exchange).filter(({ name }) => !isBuiltIn(name)),
      queues: [...this.queues.values()].map(({ queue }) => queue),
      bindings: this.links().map(({ binding }) => binding),
    };
  }

  addExchange(exchange: Exchange): void {
    const { name } = exchange;
    if (this.exchanges.has(name)) return;
    this.exchanges.set(name, { name, lastReachedBy: 0, exchange, links: new Map(), matcher: undefined });
  }

  addQueue(queue: Queue): void {
    if (!this.queues.has(queue.name)) this.queues.set(queue.name, { name: queue.name, lastReachedBy: 0, queue });
  }

  bind(binding: Binding): void {
    const source = this.exchanges.get(binding.source);
    const stop = this[`${binding.to}s`].get(binding.destination);
    const identity = bindingIdentity(binding);
    if (!source || !stop || source.links.has(identity)) return;
    const link = { binding, stop };
    source.links.set(identity, link);
    source.matcher?.add(binding, link);
  }

  unbind(binding: Binding): void {
    const source = this.exchanges.get(binding.source);
    if (source?.links.delete(bindingIdentity(binding))) source.matcher = undefined;
  }

  remove(kind: ResourceKind, name: string): void {
    const removed = this[`${kind}s`].get(name);
    if (!this[`${kind}s`].delete(name)) return;
    for (const { binding, stop } of this.links()) if (stop === removed) this.unbind(binding);
  }

  /** The queues that get a copy. Each exchange is visited once, and is added to `trace` if there is one. */
  route(exchange: string, envelope: Envelope, trace?: Visit[]): string[] {
    const first = this.exchanges.get(exchange);
    if (!first) return [];
    const message = ++this.messages;
    const reached: string[] = [];
    const toVisit = [first];
    first.lastReachedBy = message;
    for (let at = 0; at < toVisit.length; at++) {
      const source = toVisit[at] as ExchangeStop;
      const matched = this.match(source, envelope);
      // Indexes, since iterators over arrays of several kinds are not optimised away.
      for (let i = 0; i < matched.length; i++) {
        const { stop } = matched[i] as Link;
        if (!reachesFirst(message, stop)) continue;
        if ("queue" in stop) reached.push(stop.name);
        else toVisit.push(stop);
      }
      const alternate = matched.length === 0 ? alternateOf(source.exchange) : undefined;
      const fallback = alternate === undefined ? undefined : this.exchanges.get(alternate);
      if (fallback && reachesFirst(message, fallback)) toVisit.push(fallback);
      trace?.push({ exchange: source.exchange, matched: matched.map(({ binding }) => binding), alternate });
    }
    return reached;
  }

  private links(): Link[] {
    return [...this.exchanges.values()].flatMap(({ links }) => [...links.values()]);
  }

  private match(source: ExchangeStop, { keys, headers }: Envelope): readonly Link[] {
    if (keys.length === 1) return this.matchKey(source, keys[0] as string, headers);
    return [...new Set(keys.flatMap((key) => this.matchKey(source, key, headers)))];
  }

  private matchKey(source: ExchangeStop, key: string, headers: Table): readonly Link[] {
    if (source.name === DEFAULT_EXCHANGE) {
      const stop = this.queues.get(key);
      return stop
        ? [{ binding: { source: source.name, to: "queue", destination: key, key, arguments: {} }, stop }]
        : [];
    }
    if (!source.matcher) {
      source.matcher = matcherFor(source.exchange.type);
      for (const link of source.links.values()) source.matcher.add(link.binding, link);
    }
    const matched = source.matcher.match(key, headers);
    if (!this.rules.leaksEmptyTopicKey || source.exchange.type !== "topic" || key !== "") return matched;
    const leaks = ({ binding }: Link): boolean => binding.key === "" && this.exchange(binding.source)?.type === "topic";
    return [...new Set([...matched, ...this.links().filter(leaks)])];
  }
}
