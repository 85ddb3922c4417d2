import type { Queue } from "../../engine/topology.ts";
import { driverText } from "../../messages/driver.ts";
import { BrokerError } from "../../messages/errors.ts";
import type { Link } from "./connection.ts";
import type { Consumer } from "./consumer.ts";

const PATIENCE_SECONDS = 60;
const MAX_HIDDEN_HOPS = 6;

/** Repeats `attempt` until it succeeds. Each attempt is a round trip, so there is no sleep. */
export async function until(attempt: () => Promise<boolean>): Promise<void> {
  const deadline = Date.now() + PATIENCE_SECONDS * 1000;
  while (!(await attempt())) {
    if (Date.now() > deadline) throw new BrokerError(driverText.restless(PATIENCE_SECONDS));
  }
}

/** Whether messages can leave or reach this queue after the request that caused it was answered. */
export function movesLater({ arguments: given }: Queue): boolean {
  return "x-dead-letter-exchange" in given || (given["x-queue-type"] ?? "classic") !== "classic";
}

/**
 * Waits until nothing moves. AMQP has no barrier for this: an ack has no reply, a confirm does not cover the
 * dead letters it causes, and a passive declare overtakes both. So counts are read until they stop changing.
 */
export async function settle(link: Link, queues: Queue[], consumers: Consumer[]): Promise<void> {
  const hops = queues.filter(movesLater).length;
  if (hops === 0 && consumers.length === 0) return;
  // A dead letter can pass through a queue without changing its count, so each such queue adds a round.
  const quietRoundsNeeded = 2 + Math.min(hops, MAX_HIDDEN_HOPS);
  const roundTrips = (): Promise<unknown> => Promise.all(consumers.map((consumer) => consumer.roundTrip()));
  let last = "";
  let quietRounds = 0;
  await roundTrips();
  await until(async () => {
    const counts: unknown[] = [];
    for (const { name } of queues) counts.push(await link.tryRequest((channel) => channel.checkQueue(name)));
    await roundTrips();
    const now = JSON.stringify([counts, consumers.map(({ received }) => received)]);
    quietRounds = now === last ? quietRounds + 1 : 0;
    last = now;
    return quietRounds >= quietRoundsNeeded;
  });
}
