import { type Table, tableIdentity } from "./values.ts";

export interface Exchange {
  name: string;
  type: string;
  durable: boolean;
  internal: boolean;
  arguments: Table;
}

export interface Queue {
  name: string;
  durable: boolean;
  arguments: Table;
}

export type ResourceKind = "queue" | "exchange";

export interface Binding {
  source: string;
  to: ResourceKind;
  destination: string;
  key: string;
  arguments: Table;
}

/** Plain data that may refer to things it does not hold. The built-in exchanges are implied. */
export interface Topology {
  exchanges: Exchange[];
  queues: Queue[];
  bindings: Binding[];
}

export const EXCHANGE_TYPES: readonly string[] = ["direct", "topic", "fanout", "headers"];

export const DEFAULT_EXCHANGE = "";

/** The wire format's limit on a name or a key, in UTF-8. */
export const MAX_NAME_BYTES = 255;

export const BUILT_IN_EXCHANGES: readonly Exchange[] = [
  builtIn(DEFAULT_EXCHANGE, "direct"),
  builtIn("amq.direct", "direct"),
  builtIn("amq.fanout", "fanout"),
  builtIn("amq.topic", "topic"),
  builtIn("amq.headers", "headers"),
  builtIn("amq.match", "headers"),
  { ...builtIn("amq.rabbitmq.trace", "topic"), internal: true },
];

function builtIn(name: string, type: string): Exchange {
  return { name, type, durable: true, internal: false, arguments: {} };
}

export function isBuiltIn(exchange: string): boolean {
  return BUILT_IN_EXCHANGES.some(({ name }) => name === exchange);
}

/** Equal for two bindings exactly when RabbitMQ takes them for one. */
export function bindingIdentity(binding: Binding): string {
  const { source, to, destination, key } = binding;
  return `${to} ${source.length} ${destination.length} ${key.length} ${source}${destination}${key}${tableIdentity(binding.arguments)}`;
}

/** The default exchange routes nothing as an alternate, so it counts as none. */
export function alternateOf(exchange: Exchange): string | undefined {
  const name = exchange.arguments["alternate-exchange"];
  return typeof name === "string" && name !== DEFAULT_EXCHANGE ? name : undefined;
}
