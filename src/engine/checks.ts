import { MATCH_MODES } from "./headers.ts";
import {
  argumentOfOtherType,
  differingArgument,
  invalidArgument,
  isWhole,
  MAX_TTL_MS,
  queueType,
} from "./queue-arguments.ts";
import type { Router } from "./router.ts";
import type { Rules } from "./rules.ts";
import type { Publish } from "./steps.ts";
import { Halt, Refusal } from "./stops.ts";
import { countHashWords } from "./topic.ts";
import {
  type Binding,
  DEFAULT_EXCHANGE,
  EXCHANGE_TYPES,
  type Exchange,
  type Queue,
  type ResourceKind,
} from "./topology.ts";
import { lookUp } from "./values.ts";

// Each check throws the Refusal that RabbitMQ would answer with, and tests in RabbitMQ's order.

export function checkExchange(exchange: Exchange, router: Router, rules: Rules): void {
  const { name, type } = exchange;
  if (type.startsWith("x-")) throw new Halt({ kind: "unmodelled", feature: `type: ${type}` });
  if (!EXCHANGE_TYPES.includes(type)) {
    const condition = rules.unknownExchangeTypeCode === 406 ? "PRECONDITION_FAILED" : "COMMAND_INVALID";
    throw new Refusal(condition, `unknown exchange type '${type}'`);
  }
  checkNotDefault(name);
  const alternate = exchange.arguments["alternate-exchange"];
  const existing = router.exchange(name);
  if (existing) {
    const flag = (["type", "durable", "internal"] as const).find((field) => existing[field] !== exchange[field]);
    if (flag) throw inequivalent(flag, "exchange", name);
    if (existing.arguments["alternate-exchange"] === alternate) return;
    throw inequivalent("alternate-exchange", "exchange", name);
  }
  checkNotReserved("exchange", name);
  if (alternate !== undefined && typeof alternate !== "string") throw invalid("alternate-exchange", "exchange", name);
}

export function checkQueue(queue: Queue, router: Router, rules: Rules): void {
  const { name } = queue;
  const existing = router.queue(name);
  if (existing) {
    const field =
      existing.durable === queue.durable ? differingArgument(existing.arguments, queue.arguments) : "durable";
    if (field) throw inequivalent(field, "queue", name);
    return;
  }
  checkNotReserved("queue", name);
  const argument = invalidArgument(queue.arguments, rules) ?? argumentOfOtherType(queue.arguments, rules);
  if (argument) throw invalid(argument, "queue", name);
  if (!queue.durable && rules.refusesTransientQueues) {
    throw new Refusal("INTERNAL_ERROR", "Feature `transient_nonexcl_queues` is deprecated");
  }
  if (
    rules.refusesMasterLocator &&
    queueType(queue.arguments) === "classic" &&
    "x-queue-master-locator" in queue.arguments
  ) {
    throw new Refusal("INTERNAL_ERROR", "Feature `queue_master_locator` is deprecated");
  }
}

export function checkBind(binding: Binding, router: Router, rules: Rules): void {
  checkUnbind(binding);
  const { type } = found(router.exchange(binding.source), "exchange", binding.source);
  found(router[binding.to](binding.destination), binding.to, binding.destination);
  const mode = lookUp(binding.arguments, "x-match");
  if (type === "headers" && mode !== undefined && !MATCH_MODES.includes(mode)) {
    const reason = `Invalid x-match field value ${JSON.stringify(mode)}; expected ${MATCH_MODES.join(", ")}`;
    throw new Refusal("PRECONDITION_FAILED", reason);
  }
  const hashes = type === "topic" ? countHashWords(binding.key) : 0;
  if (hashes > rules.maxHashWords) {
    const reason = `Topic binding key '${binding.key}' uses ${hashes} '#' wildcards, at most ${rules.maxHashWords} are allowed`;
    throw new Refusal("PRECONDITION_FAILED", reason);
  }
}

export function checkUnbind({ source, to, destination }: Binding): void {
  checkNotDefault(source);
  if (to === "exchange") checkNotDefault(destination);
}

export function checkDelete(kind: ResourceKind, name: string): void {
  if (kind === "queue") return;
  checkNotDefault(name);
  checkNotReserved(kind, name);
}

export function checkPublish({ exchange, headers, expiration }: Publish, router: Router): void {
  if (found(router.exchange(exchange), "exchange", exchange).internal) {
    throw new Refusal("ACCESS_REFUSED", `cannot publish to internal exchange '${exchange}'`);
  }
  if (expiration !== undefined && !isWhole(expiration, 0, MAX_TTL_MS)) {
    throw new Refusal("PRECONDITION_FAILED", `invalid expiration '${expiration}'`);
  }
  const notAList = ["CC", "BCC"].find((name) => Object.hasOwn(headers, name) && !Array.isArray(headers[name]));
  if (notAList) throw new Refusal("PRECONDITION_FAILED", `invalid message: header '${notAList}' is not an array`);
}

export function found<T>(resource: T | undefined, kind: ResourceKind, name: string): T {
  if (resource === undefined) throw new Refusal("NOT_FOUND", `no ${kind} '${name}'`);
  return resource;
}

function checkNotDefault(exchange: string): void {
  if (exchange === DEFAULT_EXCHANGE) {
    throw new Refusal("ACCESS_REFUSED", "operation not permitted on the default exchange");
  }
}

function checkNotReserved(kind: ResourceKind, name: string): void {
  if (name.startsWith("amq.")) {
    throw new Refusal("ACCESS_REFUSED", `${kind} name '${name}' contains reserved prefix 'amq.*'`);
  }
}

function inequivalent(field: string, kind: ResourceKind, name: string): Refusal {
  return new Refusal("PRECONDITION_FAILED", `inequivalent arg '${field}' for ${kind} '${name}'`);
}

function invalid(argument: string, kind: ResourceKind, name: string): Refusal {
  return new Refusal("PRECONDITION_FAILED", `invalid arg '${argument}' for ${kind} '${name}'`);
}
