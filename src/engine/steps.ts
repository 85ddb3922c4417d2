import type { Binding, Exchange, Queue, ResourceKind, Topology } from "./topology.ts";
import type { Table } from "./values.ts";

export type AlarmKind = "memory" | "disk";

export interface Publish {
  verb: "publish";
  exchange: string;
  key: string;
  body: string;
  headers: Table;
  mandatory: boolean;
  persistent: boolean;
  priority?: number;
  expiration?: number;
  message_id?: string;
  /** False goes on to the next step without waiting for the confirm. */
  confirm: boolean;
  via: "amqp" | "http";
}

export interface Consume {
  verb: "consume";
  consumer: string;
  queue: string;
  prefetch: number;
  auto_ack: boolean;
}

interface Settlement {
  consumer: string;
  body: string;
  multiple: boolean;
}

export type Settle = ({ verb: "ack" } & Settlement) | ({ verb: "nack"; requeue: boolean } & Settlement);

/** One step of a scenario, with shorthands expanded and defaults filled in. */
export type Step =
  | ({ verb: "exchange" } & Exchange)
  | ({ verb: "queue" } & Queue)
  | ({ verb: "bind" } & Binding)
  | ({ verb: "unbind" } & Binding)
  | { verb: "delete"; kind: ResourceKind; name: string }
  | { verb: "purge"; queue: string }
  | Publish
  | Consume
  | Settle
  | { verb: "crash"; consumer: string }
  | { verb: "wait"; ms: number }
  | { verb: "restart" }
  | { verb: "alarm"; kind: AlarmKind; raised: boolean }
  | { verb: "inspect"; queue: string; utilisation: boolean };

export function publish(fields: Partial<Publish>): Publish {
  return {
    verb: "publish",
    exchange: "",
    key: "",
    body: "",
    headers: {},
    mandatory: false,
    persistent: false,
    confirm: true,
    via: "amqp",
    ...fields,
  };
}

/** The steps that build a topology. */
export function declarations({ exchanges, queues, bindings }: Topology): Step[] {
  return [
    ...exchanges.map((exchange): Step => ({ ...exchange, verb: "exchange" })),
    ...queues.map((queue): Step => ({ ...queue, verb: "queue" })),
    ...bindings.map((binding): Step => ({ ...binding, verb: "bind" })),
  ];
}
