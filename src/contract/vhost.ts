import {
  type Binding,
  bindingIdentity,
  type Exchange,
  isBuiltIn,
  type Queue,
  type Topology,
} from "../engine/topology.ts";
import type { Finding } from "./finding.ts";
import { firstOfEach, groupBy } from "./lists.ts";
import { applyPolicies, type Policy, type Unsure } from "./policies.ts";

/** What a file or a broker says of one vhost. */
export interface Statement {
  /** Undefined where the file names none. */
  name: string | undefined;
  bindings: Binding[];
  /** Each list is undefined where the format does not hold it, which is not the same as an empty one. */
  exchanges?: Exchange[];
  queues?: Queue[];
  policies?: Policy[];
  /** What a bare binding table tells in passing. */
  exchangeTypes?: Map<string, string>;
  queueNames?: string[];
  /** The exchanges and queues that go when their last user does. */
  autoDeleted?: Set<object>;
  /** What came to light while reading. */
  remarks?: Finding[];
  lineOf?: (item: object) => number | undefined;
}

export interface Vhost {
  name: string | undefined;
  /** Each thing once, with policies written into its arguments. What a bare binding table mentions is implied. */
  topology: Topology;
  byIdentity: Map<string, Binding>;
  stated: Statement;
  /** The exchanges whose type nothing states. */
  guessed: Set<string>;
  unsure: Unsure;
  remarks: Finding[];
}

export function vhostOf(stated: Statement): Vhost {
  const byIdentity = new Map<string, Binding>();
  for (const binding of stated.bindings) {
    const identity = bindingIdentity(binding);
    if (!byIdentity.has(identity)) byIdentity.set(identity, binding);
  }
  const bindings = [...byIdentity.values()];
  const guessed = new Set<string>();
  const exchanges = firstOfEach(stated.exchanges ?? impliedExchanges(stated, guessed), ({ name }) => name);
  const queues = firstOfEach(stated.queues ?? impliedQueues(stated), ({ name }) => name);
  const { unsure, remarks, ...applied } = applyPolicies(exchanges, queues, stated.policies ?? []);
  const topology = { ...applied, bindings };
  return {
    name: stated.name,
    topology,
    byIdentity,
    stated,
    guessed,
    unsure,
    remarks: [...(stated.remarks ?? []), ...remarks],
  };
}

function impliedExchanges({ bindings, exchangeTypes }: Statement, guessed: Set<string>): Exchange[] {
  const bySource = groupBy(bindings, ({ source }) => source);
  const names = new Set([...(exchangeTypes?.keys() ?? []), ...bySource.keys(), ...destinations(bindings, "exchange")]);
  return [...names]
    .filter((name) => !isBuiltIn(name))
    .map((name) => {
      const stated = exchangeTypes?.get(name);
      if (stated === undefined) guessed.add(name);
      const type = stated ?? likelyType(bySource.get(name) ?? []);
      return { name, type, durable: true, internal: false, arguments: {} };
    });
}

/** A topic exchange routes keys without wildcards as a direct one does. */
export function likelyType(bindings: Binding[]): string {
  if (bindings.some(({ key }) => key !== "")) return "topic";
  return bindings.some((binding) => Object.keys(binding.arguments).length > 0) ? "headers" : "fanout";
}

function impliedQueues({ bindings, queueNames = [] }: Statement): Queue[] {
  const names = new Set([...queueNames, ...destinations(bindings, "queue")]);
  return [...names].map((name) => ({ name, durable: true, arguments: {} }));
}

function destinations(bindings: Binding[], kind: Binding["to"]): string[] {
  return bindings.filter(({ to }) => to === kind).map(({ destination }) => destination);
}
