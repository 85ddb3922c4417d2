import type { Message } from "amqplib";
import type { Event } from "../../engine/events.ts";
import type { Consume } from "../../engine/steps.ts";
import { Link } from "./connection.ts";
import { copyOf } from "./wire.ts";

const TAG = "keel";

/** A consumer on a connection of its own. */
export class Consumer {
  readonly step: Consume;
  readonly link: Link;
  /** Unacknowledged, in order of delivery. */
  readonly held: Message[] = [];
  received = 0;
  /** False once it is cancelled, as it is when its queue is deleted. */
  subscribed = true;

  constructor(amqpUrl: string, step: Consume) {
    this.step = step;
    this.link = new Link(amqpUrl);
  }

  async start(emit: (event: Event) => void): Promise<void> {
    const { consumer, queue, auto_ack: noAck } = this.step;
    const receive = (delivery: Message | null): void => {
      if (!delivery) {
        this.subscribed = false;
        return;
      }
      this.received++;
      if (!noAck) this.held.push(delivery);
      emit({ type: "delivered", consumer, copy: copyOf(delivery) });
    };
    // The round trip is also what sets the prefetch.
    await this.roundTrip();
    await this.link.request((channel) => channel.consume(queue, receive, { noAck, consumerTag: TAG }));
  }

  /** Once answered, the broker has read all that was sent on this channel, and what it sent before has arrived. */
  async roundTrip(): Promise<void> {
    await this.link.request((channel) => channel.prefetch(this.step.prefetch));
  }

  async cancel(): Promise<void> {
    await this.link.request((channel) => channel.cancel(TAG));
    this.subscribed = false;
  }
}
