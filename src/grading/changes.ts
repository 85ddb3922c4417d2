import { bindingIdentity, type Exchange, type Queue, type Topology } from "../engine/topology.ts";
import { tableIdentity } from "../engine/values.ts";

/** Editing, adding or deleting one exchange, queue or binding is one change. */
export function countChanges(before: Topology, after: Topology): number {
  const count = <T>(old: T[], now: T[], identity: (part: T) => string): number => {
    const [left, right] = [new Set(old.map(identity)), new Set(now.map(identity))];
    const kept = [...left].filter((part) => right.has(part)).length;
    return Math.max(left.size, right.size) - kept;
  };
  return (
    count(before.exchanges, after.exchanges, exchangeIdentity) +
    count(before.queues, after.queues, queueIdentity) +
    count(before.bindings, after.bindings, bindingIdentity)
  );
}

export function exchangeIdentity({ name, type, durable, internal, arguments: table }: Exchange): string {
  return JSON.stringify([name, type, durable, internal, tableIdentity(table)]);
}

/** A broker adds the default type to a queue's arguments. */
export function queueIdentity({ name, durable, arguments: table }: Queue): string {
  return JSON.stringify([name, durable, tableIdentity({ "x-queue-type": "classic", ...table })]);
}

/** What `topology` holds beyond `given`. Repeating what is there already changes nothing. */
export function beyond(topology: Topology, given: Topology): Topology {
  const others = <T>(parts: T[], known: T[], identity: (part: T) => string): T[] => {
    const identities = new Set(known.map(identity));
    return parts.filter((part) => !identities.has(identity(part)));
  };
  return {
    exchanges: others(topology.exchanges, given.exchanges, exchangeIdentity),
    queues: others(topology.queues, given.queues, queueIdentity),
    bindings: others(topology.bindings, given.bindings, bindingIdentity),
  };
}
