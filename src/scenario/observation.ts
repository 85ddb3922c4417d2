import type { Event, QueueFigures, Received } from "../engine/events.ts";

/** What a scenario's clients saw, on the engine or on a real broker. Steps count from 1. */
export interface Observation {
  queues: Record<string, Received[]>;
  deliveries: Record<string, Received[]>;
  returned: { step: number; code: number }[];
  nacked: { step: number }[];
  errors: { step: number; code: number }[];
  /** `during` is later than `step` for a publish that an alarm held. */
  confirmed: { step: number; during: number }[];
  /** The HTTP API's answer to each publish through it. */
  routed: { step: number; routed: boolean }[];
  blocked: { step: number; reason: string }[];
  unblocked: { step: number }[];
  inspections: ({ step: number } & QueueFigures)[];
  /** Accepted publishes that no consumer was handed and no queue held at the end. */
  unseen: { step: number }[];
  /** The words that came with each refusal, by step. They vary between brokers. */
  reasons: Record<number, string>;
}

/** Folds the events of each step, followed by those of the finish, into an observation. */
export function observe(eventsByStep: readonly Event[][]): Observation {
  const queues = new Map<string, Received[]>();
  const deliveries = new Map<string, Received[]>();
  const seen = new Set<number>();
  const lists: Omit<Observation, "queues" | "deliveries" | "unseen"> = {
    returned: [],
    nacked: [],
    errors: [],
    confirmed: [],
    routed: [],
    blocked: [],
    unblocked: [],
    inspections: [],
    reasons: {},
  };

  const fold = (event: Event, during: number): unknown => {
    switch (event.type) {
      case "refused":
        lists.reasons[event.step] = event.reason;
        return lists.errors.push({ step: event.step, code: event.code });
      case "confirmed":
        return lists.confirmed.push({ step: event.step, during });
      case "nacked":
        return lists.nacked.push({ step: event.step });
      case "returned":
        return lists.returned.push({ step: event.step, code: event.code });
      case "routed":
        return lists.routed.push({ step: event.step, routed: event.routed });
      case "blocked":
        return lists.blocked.push({ step: during, reason: event.reason });
      case "unblocked":
        return lists.unblocked.push({ step: during });
      case "inspected":
        return lists.inspections.push({ step: during, ...event.figures });
      case "consuming":
        return deliveries.set(event.consumer, deliveries.get(event.consumer) ?? []);
      case "delivered":
        seen.add(event.copy.step);
        return deliveries.get(event.consumer)?.push(event.copy.message);
      case "read":
        for (const { step } of event.copies) seen.add(step);
        return queues.set(
          event.queue,
          event.copies.map(({ message }) => message),
        );
    }
  };
  for (const [index, events] of eventsByStep.entries()) for (const event of events) fold(event, index + 1);

  // A broker answers the publishes that an alarm held in any order.
  for (const list of [lists.returned, lists.nacked, lists.errors, lists.confirmed]) list.sort(byStep);
  const unseen = [...lists.confirmed, ...lists.routed].filter(({ step }) => !seen.has(step)).sort(byStep);
  return {
    queues: Object.fromEntries(queues),
    deliveries: Object.fromEntries(deliveries),
    ...lists,
    unseen: unseen.map(({ step }) => ({ step })),
  };
}

function byStep(a: { step: number }, b: { step: number }): number {
  return a.step - b.step;
}
