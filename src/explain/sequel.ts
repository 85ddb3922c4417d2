import type { Engine } from "../engine/engine.ts";
import type { Death, Event } from "../engine/events.ts";
import { takeSettled } from "../engine/settlement.ts";
import type { Step } from "../engine/steps.ts";
import { Halt } from "../engine/stops.ts";
import type { Journey } from "./journey.ts";

/** What becomes of a queued message by the end of its scenario. */
export interface Sequel {
  nacked: boolean;
  sightings: { by: "consumer" | "queue"; name: string; deaths: Death[] }[];
  /** Queues that it was routed to, and whose copy nobody ever sees. */
  vanishesFrom: string[];
  /** Queues where a consumer rejects it, and from which no dead letter is ever seen. */
  lostByRejection: string[];
}

export function sequelOf(engine: Engine, steps: Step[], published: number, { queues }: Journey): Sequel | undefined {
  const sequel: Sequel = { nacked: false, sightings: [], vanishesFrom: [], lostByRejection: [] };
  const rejectedIn = new Set<string>();
  const accounted = new Set<string | undefined>();
  const queueOf = new Map([...engine.consumers.values()].map(({ consumer, queue }) => [consumer, queue]));
  const sight = (by: "consumer" | "queue", name: string, deaths: Death[]): void => {
    sequel.sightings.push({ by, name, deaths });
    accounted.add(by === "queue" ? name : queueOf.get(name));
    for (const { queue } of deaths) accounted.add(queue);
    for (const { queue, reason } of deaths) if (reason === "rejected") rejectedIn.delete(queue);
  };
  const watch = (event: Event): void => {
    if (event.type === "nacked" && event.step === published) sequel.nacked = true;
    if (event.type === "delivered" && event.copy.step === published)
      sight("consumer", event.consumer, event.copy.message.deaths);
    if (event.type !== "read") return;
    for (const { step, message } of event.copies) if (step === published) sight("queue", event.queue, message.deaths);
  };
  try {
    for (const step of steps) {
      if (step.verb === "consume") queueOf.set(step.consumer, step.queue);
      const queue = queueRejecting(step, published, engine);
      if (queue !== undefined) rejectedIn.add(queue);
      engine.apply(step).forEach(watch);
    }
    engine.finish().forEach(watch);
  } catch (error) {
    // The routing stands even when the rest of the scenario cannot be run.
    if (error instanceof Halt) return undefined;
    throw error;
  }
  return { ...sequel, vanishesFrom: queues.filter((queue) => !accounted.has(queue)), lostByRejection: [...rejectedIn] };
}

/** The queue in which this step, not yet applied, rejects the message for good. */
function queueRejecting(step: Step, published: number, { consumers }: Engine): string | undefined {
  if (step.verb !== "nack" || step.requeue) return undefined;
  const consumer = consumers.get(step.consumer);
  const rejected = takeSettled([...(consumer?.held ?? [])], step, ({ message }) => message.published.body);
  return rejected.some(({ message }) => message.step === published) ? consumer?.queue : undefined;
}
