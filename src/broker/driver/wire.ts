import type { Message, Options } from "amqplib";
import type { Copy, Death } from "../../engine/events.ts";
import type { Publish } from "../../engine/steps.ts";

// The correlation id carries the publishing step, so that a message is known wherever it turns up.

export function amqpProperties(publish: Publish, step: number): Options.Publish {
  const { headers, mandatory, persistent, priority, expiration, message_id: messageId } = publish;
  return { headers, mandatory, persistent, priority, expiration, messageId, correlationId: String(step) };
}

export function httpPayload(publish: Publish, step: number): object {
  const { key, body, headers, persistent, priority, expiration, message_id } = publish;
  const properties = {
    headers,
    delivery_mode: persistent ? 2 : 1,
    priority,
    expiration: expiration?.toString(),
    message_id,
    correlation_id: String(step),
  };
  return { routing_key: key, payload: body, payload_encoding: "string", properties };
}

export function stepOf({ properties }: Message): number {
  return Number(properties.correlationId);
}

export function copyOf(delivery: Message): Copy {
  const { fields, properties, content } = delivery;
  const entries = properties.headers?.["x-death"];
  // Only the broker writes `x-first-death-queue`; without it `x-death` is just a header that a client set.
  const hasDied = Array.isArray(entries) && properties.headers?.["x-first-death-queue"] !== undefined;
  const deaths = hasDied ? entries.map(({ queue, reason, count }) => ({ queue, reason, count }) as Death) : [];
  const message = { key: fields.routingKey, body: content.toString(), redelivered: fields.redelivered, deaths };
  const { messageId } = properties;
  return { step: stepOf(delivery), message: messageId === undefined ? message : { ...message, message_id: messageId } };
}
