import type { Exchange, Queue } from "../engine/topology.ts";
import { firstOfEach, groupBy } from "./lists.ts";
import { isSystem } from "./routing.ts";
import { likelyType, type Vhost } from "./vhost.ts";

/** Whether the table tells of every queue. A snapshot does, through the default exchange's bindings. */
function namesAllQueues({ stated }: Vhost): boolean {
  return stated.queues !== undefined || Boolean(stated.queueNames?.length);
}

/** Takes from `other` what a bare binding table leaves unsaid, so that silence is never a difference. */
export function completed(vhost: Vhost, other: Vhost): Vhost {
  const [exchanges, guessed] = vhost.stated.exchanges
    ? [withSystemExchanges(vhost, other), vhost.guessed]
    : exchangesOf(vhost, other);
  const queues = vhost.stated.queues ? vhost.topology.queues : queuesOf(vhost, other);
  const unsure = vhost.stated.exchanges ? vhost.unsure : other.unsure;
  return { ...vhost, topology: { ...vhost.topology, exchanges, queues }, guessed, unsure };
}

function withSystemExchanges({ topology }: Vhost, other: Vhost): Exchange[] {
  const system = other.topology.exchanges.filter(({ name }) => isSystem(name));
  return firstOfEach([...topology.exchanges, ...system], ({ name }) => name);
}

function exchangesOf(vhost: Vhost, other: Vhost): [Exchange[], Set<string>] {
  const own = new Map(vhost.topology.exchanges.map((exchange) => [exchange.name, exchange]));
  const theirs = new Map(other.topology.exchanges.map((exchange) => [exchange.name, exchange]));
  const isKnownTo = (side: Vhost, byName: typeof own, name: string): boolean =>
    byName.has(name) && !side.guessed.has(name);
  const names = [...new Set([...own.keys(), ...theirs.keys()])];
  const guessed = new Set(names.filter((name) => !isKnownTo(vhost, own, name) && !isKnownTo(other, theirs, name)));
  const bindings = guessed.size > 0 ? [...vhost.topology.bindings, ...other.topology.bindings] : [];
  const bySource = groupBy(bindings, ({ source }) => source);
  const exchanges = names.map((name) => {
    const exchange = (theirs.get(name) ?? own.get(name)) as Exchange;
    if (guessed.has(name)) return { ...exchange, type: likelyType(bySource.get(name) ?? []) };
    return isKnownTo(vhost, own, name) ? { ...exchange, type: (own.get(name) as Exchange).type } : exchange;
  });
  return [exchanges, guessed];
}

function queuesOf(vhost: Vhost, other: Vhost): Queue[] {
  const own = new Set(vhost.topology.queues.map(({ name }) => name));
  const borrowed = other.topology.queues.filter(({ name }) => own.has(name) || !namesAllQueues(vhost));
  return firstOfEach([...borrowed, ...vhost.topology.queues], ({ name }) => name);
}
