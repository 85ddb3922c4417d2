import type { Rules } from "./rules.ts";
import type { Table, Value } from "./values.ts";

export const MAX_TTL_MS = 315_360_000_000;

type Check = (value: Value, rules: Rules, all: Table) => boolean;

export function isWhole(value: Value | undefined, min: number, max: number = Number.POSITIVE_INFINITY): boolean {
  return typeof value === "number" && Number.isInteger(value) && value >= min && value <= max;
}

const count: Check = (value) => isWhole(value, 0);
const positive: Check = (value) => isWhole(value, 1);
const oneOf =
  (...allowed: Value[]): Check =>
  (value) =>
    allowed.includes(value);

/** The arguments that a classic queue knows, which a second declaration must repeat. */
const CLASSIC: Record<string, Check> = {
  "x-expires": (value) => isWhole(value, 1, MAX_TTL_MS),
  "x-message-ttl": (value) => isWhole(value, 0, MAX_TTL_MS),
  "x-dead-letter-exchange": (value) => typeof value === "string",
  "x-dead-letter-routing-key": (value, _rules, all) => typeof value === "string" && "x-dead-letter-exchange" in all,
  "x-max-length": count,
  "x-max-length-bytes": count,
  "x-max-priority": (value) => isWhole(value, 0, 255),
  "x-overflow": oneOf("drop-head", "reject-publish", "reject-publish-dlx"),
  "x-queue-mode": (value, rules) => !rules.checksQueueMode || value === "default" || value === "lazy",
  "x-queue-version": (value, rules) => isWhole(value, rules.refusesQueueVersion1 ? 2 : 1, 2),
  "x-single-active-consumer": (value) => typeof value === "boolean",
  "x-queue-type": oneOf("classic", "quorum", "stream"),
  "x-queue-master-locator": () => true,
  "x-queue-leader-locator": oneOf("client-local", "balanced", "random", "least-leaders"),
};

/** The arguments of quorum queues and streams, which a classic queue refuses. */
const OTHER_TYPES: Record<string, Check> = {
  "x-dead-letter-strategy": oneOf("at-most-once", "at-least-once"),
  "x-delivery-limit": (value) => isWhole(value, Number.NEGATIVE_INFINITY),
  "x-max-in-memory-length": count,
  "x-max-in-memory-bytes": count,
  "x-quorum-initial-group-size": positive,
  "x-initial-cluster-size": positive,
  "x-max-age": (value) => typeof value === "string",
  "x-stream-max-segment-size-bytes": count,
  "x-stream-filter-size-bytes": count,
};

const ALL_CHECKS = Object.entries({ ...CLASSIC, ...OTHER_TYPES });

export function queueType(queueArguments: Table): Value {
  return queueArguments["x-queue-type"] ?? "classic";
}

export function invalidArgument(queueArguments: Table, rules: Rules): string | undefined {
  return ALL_CHECKS.find(([name, check]) => {
    const value = queueArguments[name];
    return value !== undefined && !check(value, rules, queueArguments);
  })?.[0];
}

export function argumentOfOtherType(queueArguments: Table, rules: Rules): string | undefined {
  if (queueType(queueArguments) !== "classic") return undefined;
  const foreign = [...Object.keys(OTHER_TYPES), ...(rules.knowsLeaderLocator ? [] : ["x-queue-leader-locator"])];
  return foreign.find((name) => name in queueArguments);
}

export function differingArgument(a: Table, b: Table): string | undefined {
  if (queueType(a) !== queueType(b)) return "x-queue-type";
  return Object.keys(CLASSIC).find((name) => name !== "x-queue-type" && a[name] !== b[name]);
}

/** Names what would make this queue behave otherwise than the engine's. */
export function unmodelledArgument(queueArguments: Table): string | undefined {
  if (queueType(queueArguments) !== "classic") return `x-queue-type: ${queueType(queueArguments)}`;
  return queueArguments["x-single-active-consumer"] === true ? "x-single-active-consumer" : undefined;
}
