import type { Router } from "../engine/router.ts";
import { Halt } from "../engine/stops.ts";
import { alternateOf, type Binding, DEFAULT_EXCHANGE } from "../engine/topology.ts";
import { type Budget, OutOfSteps } from "./budget.ts";
import { allOf, anyOf, EVERYTHING, headersMatch, keyEquals, keyMatches, type MessageSet, not } from "./message-set.ts";

const MAX_HOPS = 200;

/** For each destination, what each exchange passes to it. */
type Inflows = Map<string, Map<string, MessageSet[]>>;

/** The messages that one binding of an exchange of this type takes. */
export function takenBy(type: string, binding: Pick<Binding, "key" | "arguments">): MessageSet {
  if (type === "direct") return keyEquals(binding.key);
  if (type === "topic") return keyMatches(binding.key);
  if (type === "headers") return headersMatch(binding.arguments);
  if (type === "fanout") return EVERYTHING;
  throw new Halt({ kind: "unmodelled", feature: `type: ${type}` });
}

/** Of all messages published to `start`, those that reach each queue. Queues with no way to them are left out. */
export function reach(router: Router, start: string, budget: Budget): Map<string, MessageSet> {
  if (start === DEFAULT_EXCHANGE) return new Map(router.topology().queues.map(({ name }) => [name, keyEquals(name)]));
  const inflows = inflowsFrom(router, start);
  const settled = new Map([[start, EVERYTHING]]);
  const path = new Set<string>();
  let cyclesCut = 0;

  const through = (sources: Map<string, MessageSet[]> = new Map()): MessageSet =>
    anyOf([...sources].map(([source, passed]) => allOf([arriving(source), anyOf(passed)])));

  // A way round a cycle adds nothing, so it is cut; what was worked out under a cut holds for that path only.
  const arriving = (exchange: string): MessageSet => {
    const known = settled.get(exchange);
    if (known) return known;
    budget.spend();
    if (path.size >= MAX_HOPS) throw new OutOfSteps();
    if (path.has(exchange)) {
      cyclesCut++;
      return anyOf([]);
    }
    const cutsBefore = cyclesCut;
    path.add(exchange);
    const set = through(inflows.exchange.get(exchange));
    path.delete(exchange);
    if (cyclesCut === cutsBefore) settled.set(exchange, set);
    return set;
  };

  return new Map([...inflows.queue].map(([queue, sources]) => [queue, through(sources)]));
}

function inflowsFrom(router: Router, start: string): { queue: Inflows; exchange: Inflows } {
  const inflows = { queue: new Map(), exchange: new Map() };
  const toVisit = new Set([start]);
  const pass = (source: string, to: Binding["to"], destination: string, set: MessageSet): void => {
    const sources: Map<string, MessageSet[]> = inflows[to].get(destination) ?? new Map();
    inflows[to].set(destination, sources);
    if (!sources.get(source)?.push(set)) sources.set(source, [set]);
    if (to === "exchange") toVisit.add(destination);
  };
  for (const name of toVisit) {
    const exchange = router.exchange(name);
    if (!exchange) continue;
    const taken = router.bindingsFrom(name).map((binding) => {
      const set = takenBy(exchange.type, binding);
      pass(name, binding.to, binding.destination, set);
      return set;
    });
    const alternate = alternateOf(exchange);
    if (alternate !== undefined) pass(name, "exchange", alternate, not(anyOf(taken)));
  }
  return inflows;
}
