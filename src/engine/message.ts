import type { Copy, Death, DeathReason } from "./events.ts";
import { type Envelope, envelopeOf } from "./router.ts";
import type { Publish } from "./steps.ts";
import type { Queue } from "./topology.ts";

/** A message inside the broker. Queues share it, so it is never changed. */
export interface Message extends Envelope {
  readonly step: number;
  readonly published: Publish;
  readonly exchange: string;
  readonly expiration: number | undefined;
  readonly deaths: readonly Death[];
  /** A channel was lost while it held this message. */
  readonly failedDelivery: boolean;
}

export function messageOf(published: Publish, step: number): Message {
  const { keys, headers } = envelopeOf(published.key, published.headers);
  const { exchange, expiration } = published;
  return { keys, headers, step, published, exchange, expiration, deaths: [], failedDelivery: false };
}

export function copyOf({ step, keys, published, deaths }: Message, redelivered: boolean): Copy {
  const { body, message_id } = published;
  const message = { key: keys[0] ?? "", body, redelivered, deaths: [...deaths] };
  return { step, message: message_id === undefined ? message : { ...message, message_id } };
}

/** The message as its queue's dead-letter exchange gets it, if the queue has one. */
export function deadLetterOf(message: Message, queue: Queue, reason: DeathReason): Message | undefined {
  const { "x-dead-letter-exchange": exchange, "x-dead-letter-routing-key": key } = queue.arguments;
  if (typeof exchange !== "string") return undefined;
  const earlier = message.deaths.find((death) => death.queue === queue.name && death.reason === reason);
  const death: Death = { queue: queue.name, reason, count: (earlier?.count ?? 0) + 1 };
  const headers = { ...message.headers };
  for (const which of message.deaths.length === 0 ? ["first", "last"] : ["last"]) {
    headers[`x-${which}-death-reason`] = reason;
    headers[`x-${which}-death-queue`] = queue.name;
    headers[`x-${which}-death-exchange`] = message.exchange;
  }
  return {
    ...message,
    exchange,
    keys: typeof key === "string" ? [key] : message.keys,
    headers,
    expiration: undefined,
    deaths: [death, ...message.deaths.filter((other) => other !== earlier)],
  };
}

/** True when the message last left this queue, and has moved ever since, without anyone rejecting it. */
export function wouldCycle({ deaths }: Message, queue: string): boolean {
  const latest = deaths.findIndex((death) => death.queue === queue);
  return latest >= 0 && deaths.slice(0, latest + 1).every(({ reason }) => reason !== "rejected");
}
