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

interface Entry {
  exchange: Exchange;
  bindings: Map<string, Binding>;
  /** Built on the first message after a removal. */
  matcher?: Matcher;
}

export function envelopeOf(key: string, headers: Table = {}): Envelope {
  if (!Object.hasOwn(headers, "CC") && !Object.hasOwn(headers, "BCC")) return { keys: [key], headers };
  const { BCC: _hidden, ...visible } = headers;
  const copies = ["CC", "BCC"].flatMap((name) => lookUp(headers, name)).filter((copy) => typeof copy === "string");
  return { keys: [key, ...copies], headers: visible };
}

/** Holds a topology and follows messages through it. It refuses nothing: see `checks.ts` for that. */
export class Router {
  private readonly entries = new Map<string, Entry>();
  private readonly queues = new Map<string, Queue>();
  private readonly rules: Rules;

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
    return this.entries.get(name)?.exchange;
  }

  queue(name: string): Queue | undefined {
    return this.queues.get(name);
  }

  bindingsFrom(exchange: string): Binding[] {
    return [...(this.entries.get(exchange)?.bindings.values() ?? [])];
  }

  topology(): Topology {
    const entries = [...this.entries.values()];
    return {
      exchanges: entries.map(({ exchange }) => exchange).filter(({ name }) => !isBuiltIn(name)),
      queues: [...this.queues.values()],
      bindings: entries.flatMap(({ bindings }) => [...bindings.values()]),
    };
  }

  addExchange(exchange: Exchange): void {
    if (!this.entries.has(exchange.name)) this.entries.set(exchange.name, { exchange, bindings: new Map() });
  }

  addQueue(queue: Queue): void {
    if (!this.queues.has(queue.name)) this.queues.set(queue.name, queue);
  }

  bind(binding: Binding): void {
    const entry = this.entries.get(binding.source);
    const identity = bindingIdentity(binding);
    if (!entry || entry.bindings.has(identity) || !this[binding.to](binding.destination)) return;
    entry.bindings.set(identity, binding);
    entry.matcher?.add(binding);
  }

  unbind(binding: Binding): void {
    const entry = this.entries.get(binding.source);
    if (entry?.bindings.delete(bindingIdentity(binding))) entry.matcher = undefined;
  }

  remove(kind: ResourceKind, name: string): void {
    if (!(kind === "queue" ? this.queues : this.entries).delete(name)) return;
    for (const { bindings } of this.entries.values()) {
      for (const binding of bindings.values()) {
        if (binding.to === kind && binding.destination === name) this.unbind(binding);
      }
    }
  }

  /** The queues that get a copy. Each exchange is visited once, and is added to `trace` if there is one. */
  route(exchange: string, envelope: Envelope, trace?: Visit[]): string[] {
    const reached = new Set<string>();
    const toVisit = new Set([exchange]);
    for (const name of toVisit) {
      const entry = this.entries.get(name);
      if (!entry) continue;
      const matched = this.match(entry, envelope);
      for (const { to, destination } of matched) (to === "queue" ? reached : toVisit).add(destination);
      const alternate = matched.length === 0 ? alternateOf(entry.exchange) : undefined;
      if (alternate !== undefined) toVisit.add(alternate);
      trace?.push({ exchange: entry.exchange, matched, alternate });
    }
    return [...reached];
  }

  private match(entry: Entry, { keys, headers }: Envelope): readonly Binding[] {
    if (keys.length === 1) return this.matchKey(entry, keys[0] as string, headers);
    return [...new Set(keys.flatMap((key) => this.matchKey(entry, key, headers)))];
  }

  private matchKey(entry: Entry, key: string, headers: Table): readonly Binding[] {
    const { name, type } = entry.exchange;
    if (name === DEFAULT_EXCHANGE) {
      return this.queues.has(key) ? [{ source: name, to: "queue", destination: key, key, arguments: {} }] : [];
    }
    if (!entry.matcher) {
      entry.matcher = matcherFor(type);
      for (const binding of entry.bindings.values()) entry.matcher.add(binding);
    }
    const matched = entry.matcher.match(key, headers);
    if (!this.rules.leaksEmptyTopicKey || type !== "topic" || key !== "") return matched;
    const leaks = ({ source, key }: Binding): boolean => key === "" && this.exchange(source)?.type === "topic";
    return [...new Set([...matched, ...this.topology().bindings.filter(leaks)])];
  }
}
