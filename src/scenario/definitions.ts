import type { Binding, Exchange, Queue } from "../engine/topology.ts";
import type { Table } from "../engine/values.ts";

// The rows of the management API's lists, which `definitions.json` holds too.

export interface ExchangeRow {
  name: string;
  type?: string;
  durable?: boolean;
  internal?: boolean;
  arguments?: Table;
}

export interface QueueRow {
  name: string;
  durable?: boolean;
  arguments?: Table;
}

export interface BindingRow {
  source: string;
  destination: string;
  destination_type: Binding["to"];
  routing_key?: string;
  arguments?: Table;
}

export function exchangeOf({ name, type = "direct", durable = true, internal = false, ...row }: ExchangeRow): Exchange {
  return { name, type, durable, internal, arguments: { ...row.arguments } };
}

export function queueOf({ name, durable = true, ...row }: QueueRow): Queue {
  return { name, durable, arguments: { ...row.arguments } };
}

export function bindingOf({
  source,
  destination,
  destination_type: to,
  routing_key = "",
  ...row
}: BindingRow): Binding {
  return { source, to, destination, key: routing_key, arguments: { ...row.arguments } };
}
