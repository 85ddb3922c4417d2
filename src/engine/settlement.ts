import type { Settle } from "./steps.ts";
import { Halt } from "./stops.ts";

/** Takes out of `held` the deliveries that an ack or nack covers, the one that it names last. */
export function takeSettled<T>(held: T[], { consumer, body, multiple }: Settle, bodyOf: (delivery: T) => string): T[] {
  const index = held.findIndex((delivery) => bodyOf(delivery) === body);
  if (index < 0) throw new Halt({ kind: "not-held", consumer, body });
  return multiple ? held.splice(0, index + 1) : held.splice(index, 1);
}
