export type DeathReason = "rejected" | "expired" | "maxlen" | "delivery_limit";

export interface Death {
  queue: string;
  reason: DeathReason;
  count: number;
}

/** A message as a client sees it. */
export interface Received {
  key: string;
  body: string;
  redelivered: boolean;
  deaths: Death[];
  message_id?: string;
}

/** A received message, with the number of the step that published it. */
export interface Copy {
  step: number;
  message: Received;
}

export interface QueueFigures {
  queue: string;
  ready: number;
  unacked: number;
  consumers: number;
  /** A broker gives a moving average; the engine gives the 0 or 1 that it tends to. */
  utilisation?: number;
}

/** What a client can observe. `step` counts from 1, and is an earlier one when an alarm held a publish. */
export type Event =
  | { type: "refused"; step: number; code: number; reason: string }
  | { type: "confirmed"; step: number }
  | { type: "nacked"; step: number }
  | { type: "returned"; step: number; code: number }
  | { type: "routed"; step: number; routed: boolean }
  | { type: "blocked"; reason: string }
  | { type: "unblocked" }
  | { type: "consuming"; consumer: string }
  | { type: "delivered"; consumer: string; copy: Copy }
  | { type: "inspected"; figures: QueueFigures }
  | { type: "read"; queue: string; copies: Copy[] };

export const NO_ROUTE = 312;
