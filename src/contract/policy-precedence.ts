import { queueType } from "../engine/queue-arguments.ts";
import type { Exchange, Queue } from "../engine/topology.ts";
import type { Table, Value } from "../engine/values.ts";

// From RabbitMQ 4.3: rabbit_policy, rabbit_policies, and each queue type's `capabilities` and argument lookup.

export const MIRRORING_KEYS: readonly string[] = [
  "ha-mode",
  "ha-params",
  "ha-sync-mode",
  "ha-sync-batch-size",
  "ha-promote-on-shutdown",
  "ha-promote-on-failure",
];

const CLASSIC_ONLY = [...MIRRORING_KEYS, "max-priority", "queue-mode", "queue-master-locator"];
const STREAM_ONLY = ["max-age", "stream-max-segment-size-bytes", "initial-cluster-size"];
const QUORUM_ONLY = [
  "delivery-limit",
  "dead-letter-strategy",
  "max-in-memory-length",
  "max-in-memory-bytes",
  "target-group-size",
];
const NOT_FOR_STREAMS = [
  "expires",
  "message-ttl",
  "dead-letter-exchange",
  "dead-letter-routing-key",
  "max-length",
  "overflow",
];

const UNSUPPORTED: Record<string, readonly string[]> = {
  classic: [...STREAM_ONLY, ...QUORUM_ONLY],
  quorum: [...CLASSIC_ONLY, ...STREAM_ONLY],
  stream: [...CLASSIC_ONLY, ...QUORUM_ONLY, ...NOT_FOR_STREAMS],
};

/** One key that a queue's type does not support keeps the whole policy from matching it. */
export function suitsQueue(definition: Table, type: string): boolean {
  return !UNSUPPORTED[type]?.some((key) => Object.hasOwn(definition, key));
}

type Resolve = (first: Value, second: Value) => Value;

const first: Resolve = (value) => value;
const second: Resolve = (_first, value) => value;
/** A negative limit means none. */
const stricter: Resolve = (a, b) => {
  if (typeof a !== "number" || typeof b !== "number") return a;
  return a < 0 || b < 0 ? Math.max(a, b) : Math.min(a, b);
};

/** The keys that decide which messages a queue keeps and where the others go; each as argument against policy. */
const QUEUE_KEYS: Record<string, Resolve> = {
  "dead-letter-exchange": first,
  "dead-letter-routing-key": first,
  "dead-letter-strategy": first,
  overflow: first,
  expires: stricter,
  "message-ttl": stricter,
  "max-length": stricter,
  "max-length-bytes": stricter,
  "delivery-limit": stricter,
};

export function queueUnder(queue: Queue, policy: Table = {}, operator: Table = {}): Queue {
  const type = queueType(queue.arguments);
  const merged = { ...queue.arguments };
  for (const [key, usual] of Object.entries(QUEUE_KEYS)) {
    const ruled = either(policy[key], operator[key], key === "overflow" ? second : stricter);
    const policyWins = type === "stream" || (type === "quorum" && key === "overflow");
    const value = either(merged[`x-${key}`], ruled, policyWins ? second : usual);
    if (value !== undefined) merged[`x-${key}`] = value;
  }
  return { ...queue, arguments: merged };
}

export function exchangeUnder(exchange: Exchange, policy: Table = {}): Exchange {
  const alternate = policy["alternate-exchange"];
  if (alternate === undefined) return exchange;
  return { ...exchange, arguments: { "alternate-exchange": alternate, ...exchange.arguments } };
}

function either(a: Value | undefined, b: Value | undefined, resolve: Resolve): Value | undefined {
  return a === undefined || b === undefined ? (a ?? b) : resolve(a, b);
}
