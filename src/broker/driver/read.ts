import type { Channel, Message } from "amqplib";
import type { Copy } from "../../engine/events.ts";
import type { Queue } from "../../engine/topology.ts";
import type { Link } from "./connection.ts";
import { movesLater } from "./settle.ts";
import { copyOf } from "./wire.ts";

/** Takes every message of a queue, in order. Undefined if the queue has expired meanwhile. */
export async function readQueue(link: Link, queue: Queue, settle: () => Promise<void>): Promise<Copy[] | undefined> {
  if (queue.arguments["x-queue-type"] === "stream") return link.request((channel) => readStream(channel, queue.name));
  const copies: Copy[] = [];
  for (;;) {
    const delivery = await link.tryRequest((channel) => channel.get(queue.name, { noAck: true }));
    if (delivery === undefined) return undefined;
    if (delivery === false) return copies;
    copies.push(copyOf(delivery));
    // Taking the head can expire the message behind it.
    if (movesLater(queue)) await settle();
  }
}

/** A stream has no `basic.get` and does not say where it ends, so its end is marked. */
function readStream(channel: Channel, name: string): Promise<Copy[]> {
  const copies: Copy[] = [];
  const consumerTag = "keel.read";
  return new Promise((resolve, reject) => {
    const receive = (delivery: Message | null): void => {
      if (delivery && delivery.properties.type !== "keel.end") copies.push(copyOf(delivery));
      else channel.cancel(consumerTag).then(() => resolve(copies), reject);
      if (delivery) channel.ack(delivery);
    };
    channel.once("close", reject);
    channel.sendToQueue(name, Buffer.alloc(0), { type: "keel.end" });
    channel
      .prefetch(100)
      .then(() => channel.consume(name, receive, { consumerTag, arguments: { "x-stream-offset": "first" } }))
      .catch(reject);
  });
}
