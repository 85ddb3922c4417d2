import { type Binding, BUILT_IN_EXCHANGES, type Exchange, type Queue } from "../engine/topology.ts";
import { lookUp, sameValue, type Table, type Value } from "../engine/values.ts";
import { groupBy } from "./lists.ts";
import { isSystem } from "./routing.ts";
import type { Vhost } from "./vhost.ts";

export interface FieldChange {
  field: string;
  /** Undefined where it is not set. */
  expected?: Value;
  actual?: Value;
}

export type Drift = {
  change: "missing" | "extra" | "changed";
  fields?: FieldChange[];
} & (
  | { kind: "binding"; binding: Binding }
  | { kind: "exchange" | "queue" | "policy" | "operator-policy"; name: string }
);

type Fields = Map<string, Table>;

/** How `actual` differs from `expected`. Both are `completed`, and arguments are those in force under the policies. */
export function driftBetween(expected: Vhost, actual: Vhost): Drift[] {
  const both = (holds: (vhost: Vhost) => unknown): boolean => Boolean(holds(expected) && holds(actual));
  const compare = (kind: Exclude<Drift["kind"], "binding">, fieldsOf: (vhost: Vhost) => Fields): Drift[] =>
    compareNamed(kind, fieldsOf(expected), fieldsOf(actual));
  const exchangesListed = both(({ stated }) => stated.exchanges);
  const queuesListed = both(({ stated }) => stated.queues);
  return [
    ...compare("exchange", (vhost) => exchangeFields(vhost, exchangesListed)),
    ...compare("queue", (vhost) => queueFields(vhost, queuesListed)),
    ...compareBindings(expected, actual),
    ...(both(({ stated }) => stated.policies) ? (["policy", "operator-policy"] as const) : []).flatMap((kind) =>
      compare(kind, (vhost) => policyFields(vhost, kind === "operator-policy")),
    ),
  ];
}

function compareNamed(kind: Exclude<Drift["kind"], "binding">, expected: Fields, actual: Fields): Drift[] {
  const drift: Drift[] = [];
  for (const [name, table] of expected) {
    const other = actual.get(name);
    const fields = other ? changedFields(table, other) : [];
    if (!other) drift.push({ change: "missing", kind, name });
    else if (fields.length > 0) drift.push({ change: "changed", kind, name, fields });
  }
  for (const name of actual.keys()) if (!expected.has(name)) drift.push({ change: "extra", kind, name });
  return drift;
}

function changedFields(before: Table, after: Table): FieldChange[] {
  return Object.keys({ ...before, ...after })
    .map((field) => ({ field, expected: lookUp(before, field), actual: lookUp(after, field) }))
    .filter(({ expected, actual }) => expected === undefined || actual === undefined || !sameValue(expected, actual));
}

function within(prefix: string, table: Table): Table {
  return Object.fromEntries(Object.entries(table).map(([name, value]) => [`${prefix}.${name}`, value]));
}

function autoDeletedIn({ stated }: Vhost, list: readonly (Exchange | Queue)[] = []): Set<string> {
  return new Set(list.filter((resource) => stated.autoDeleted?.has(resource)).map(({ name }) => name));
}

function exchangeFields(vhost: Vhost, inFull: boolean): Fields {
  const autoDeleted = autoDeletedIn(vhost, vhost.stated.exchanges);
  const exchanges = [...BUILT_IN_EXCHANGES, ...vhost.topology.exchanges];
  return new Map(
    exchanges
      .filter(({ name }) => !isSystem(name))
      .map(({ name, type, durable, internal, arguments: table }): [string, Table] => [
        name,
        inFull
          ? { type, durable, internal, auto_delete: autoDeleted.has(name), ...within("arguments", table) }
          : { type },
      ]),
  );
}

function queueFields(vhost: Vhost, inFull: boolean): Fields {
  const autoDeleted = autoDeletedIn(vhost, vhost.stated.queues);
  const fieldsOf = ({ name, durable, arguments: table }: Queue): Table => ({
    durable,
    auto_delete: autoDeleted.has(name),
    "arguments.x-queue-type": "classic",
    ...within("arguments", table),
  });
  return new Map(vhost.topology.queues.map((queue) => [queue.name, inFull ? fieldsOf(queue) : {}]));
}

function policyFields({ stated }: Vhost, operator: boolean): Fields {
  return new Map(
    stated.policies
      ?.filter((policy) => policy.operator === operator)
      .map(({ name, pattern, applyTo, priority, definition }) => [
        name,
        { pattern, "apply-to": applyTo, priority, ...within("definition", definition) },
      ]),
  );
}

function bindingsOnlyIn(vhost: Vhost, other: Vhost): Binding[] {
  const only: Binding[] = [];
  vhost.byIdentity.forEach((binding, identity) => {
    if (!other.byIdentity.has(identity)) only.push(binding);
  });
  return only;
}

/** One binding gone and one come between the same two ends is one changed binding. */
function compareBindings(expected: Vhost, actual: Vhost): Drift[] {
  const ends = ({ source, to, destination }: Binding): string => JSON.stringify([source, to, destination]);
  const missing = groupBy(bindingsOnlyIn(expected, actual), ends);
  const extra = groupBy(bindingsOnlyIn(actual, expected), ends);
  const fieldsOf = ({ key, arguments: table }: Binding): Table => ({ key, ...within("arguments", table) });
  return [...new Set([...missing.keys(), ...extra.keys()])].flatMap((pair): Drift[] => {
    const [gone = [], come = []] = [missing.get(pair), extra.get(pair)];
    if (gone[0] && come[0] && gone.length + come.length === 2) {
      const fields = changedFields(fieldsOf(gone[0]), fieldsOf(come[0]));
      return [{ change: "changed", kind: "binding", binding: gone[0], fields }];
    }
    return [
      ...gone.map((binding): Drift => ({ change: "missing", kind: "binding", binding })),
      ...come.map((binding): Drift => ({ change: "extra", kind: "binding", binding })),
    ];
  });
}
