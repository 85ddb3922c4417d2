import { setTimeout as sleep } from "node:timers/promises";
import type { Event, QueueFigures } from "../../engine/events.ts";
import { takeSettled } from "../../engine/settlement.ts";
import type { AlarmKind, Consume, Publish, Settle, Step } from "../../engine/steps.ts";
import { Halt } from "../../engine/stops.ts";
import type { Queue } from "../../engine/topology.ts";
import type { Management } from "../management.ts";
import { vhostOf } from "../url.ts";
import { Link, Refused } from "./connection.ts";
import { Consumer } from "./consumer.ts";
import { changeTopology, type TopologyStep } from "./declare.ts";
import { Publisher, publishOverHttp } from "./publisher.ts";
import { readQueue } from "./read.ts";
import { settle, until } from "./settle.ts";

/** What AMQP cannot do. */
export interface Controls {
  management: Management;
  restart(): Promise<void>;
  setAlarm(kind: AlarmKind, raised: boolean): Promise<void>;
  utilisation(vhost: string, queue: string): Promise<number>;
}

/** The engine's counterpart on a real broker: steps in, events out. It drives one scenario. */
export class Driver {
  private readonly amqpUrl: string;
  private readonly controls: Controls;
  private readonly link: Link;
  private readonly publisherLink: Link;
  private readonly publisher: Publisher;
  private readonly queues = new Map<string, Queue>();
  private readonly consumers = new Map<string, Consumer>();
  private readonly alarms = new Set<AlarmKind>();
  private readonly events: Event[] = [];
  private readonly stopped = new AbortController();
  private step = 0;

  /** `link` is borrowed, and leads to the same vhost as `amqpUrl`. It also publishes, unless an alarm would stall it. */
  constructor(amqpUrl: string, link: Link, controls: Controls, raisesAlarms: boolean) {
    this.amqpUrl = amqpUrl;
    this.link = link;
    this.controls = controls;
    this.publisherLink = raisesAlarms ? new Link(amqpUrl) : link;
    this.publisher = new Publisher(this.publisherLink, (event) => this.events.push(event));
  }

  apply(step: Step): Promise<Event[]> {
    return this.asNextStep(async () => {
      await this.perform(step);
      if (!["exchange", "queue", "bind", "unbind", "inspect"].includes(step.verb)) await this.settle();
    });
  }

  finish(): Promise<Event[]> {
    return this.asNextStep(async () => {
      for (const kind of this.alarms) await this.setAlarm(kind, false);
      await this.settle();
      for (const consumer of this.consumers.values()) await this.disconnect(consumer, "close");
      for (const queue of this.queues.values()) {
        const copies = await readQueue(this.link, queue, () => this.settle());
        if (copies) this.events.push({ type: "read", queue: queue.name, copies });
      }
    });
  }

  /** Also after a failure or an interrupt. */
  async close(): Promise<void> {
    this.stopped.abort();
    this.publisher.close();
    const links = [this.publisherLink, ...[...this.consumers.values()].map(({ link }) => link)];
    await Promise.all(links.filter((link) => link !== this.link).map((link) => link.close()));
    for (const kind of this.alarms) await this.controls.setAlarm(kind, false);
  }

  private async asNextStep(work: () => Promise<void>): Promise<Event[]> {
    this.stopped.signal.throwIfAborted();
    const step = ++this.step;
    try {
      await work();
    } catch (error) {
      if (error instanceof Halt) error.step = step;
      if (!(error instanceof Refused)) throw error;
      this.events.push({ type: "refused", step, code: error.code, reason: error.message });
    }
    return this.events.splice(0);
  }

  private async perform(step: Step): Promise<unknown> {
    switch (step.verb) {
      case "publish":
        return this.publish(step);
      case "consume":
        return this.consume(step);
      case "ack":
      case "nack":
        return this.acknowledge(step);
      case "crash": {
        const consumer = this.consumers.get(step.consumer);
        return consumer && this.disconnect(consumer, "drop");
      }
      case "wait":
        return sleep(step.ms, undefined, { signal: this.stopped.signal });
      case "restart":
        return this.restart();
      case "alarm":
        return this.setAlarm(step.kind, step.raised);
      case "inspect":
        return this.events.push({ type: "inspected", figures: await this.inspect(step.queue, step.utilisation) });
      default:
        return this.changeTopology(step);
    }
  }

  private settle(): Promise<void> {
    return settle(this.link, [...this.queues.values()], [...this.consumers.values()]);
  }

  private async changeTopology(step: TopologyStep): Promise<void> {
    await this.link.request((channel) => changeTopology(channel, step));
    if (step.verb === "queue" && !this.queues.has(step.name)) this.queues.set(step.name, step);
    if (step.verb === "delete" && step.kind === "queue") this.queues.delete(step.name);
  }

  private async publish(publish: Publish): Promise<void> {
    const underAlarm = this.alarms.size > 0;
    if (underAlarm && (publish.confirm || publish.via === "http")) throw new Halt({ kind: "waits-on-alarm" });
    if (publish.via === "amqp") return this.publisher.publish(publish, this.step, underAlarm);
    this.events.push(await publishOverHttp(this.controls.management, vhostOf(this.amqpUrl), publish, this.step));
  }

  private async consume(step: Consume): Promise<void> {
    if (this.consumers.has(step.consumer)) throw new Halt({ kind: "consumer-in-use", consumer: step.consumer });
    const consumer = new Consumer(this.amqpUrl, step);
    const position = this.events.length;
    this.consumers.set(step.consumer, consumer);
    try {
      await consumer.start((event) => this.events.push(event));
    } catch (error) {
      this.consumers.delete(step.consumer);
      await consumer.link.close();
      throw error;
    }
    this.events.splice(position, 0, { type: "consuming", consumer: step.consumer });
  }

  private async acknowledge(step: Settle): Promise<void> {
    const consumer = this.consumers.get(step.consumer);
    const named = takeSettled(consumer?.held ?? [], step, ({ content }) => content.toString()).at(-1);
    await consumer?.link.request((channel) => {
      if (named && step.verb === "ack") channel.ack(named, step.multiple);
      if (named && step.verb === "nack") channel.nack(named, step.multiple, step.requeue);
    });
  }

  /** The requeue is part of the same event as the fall in the queue's consumer count. */
  private async disconnect(consumer: Consumer, how: "close" | "drop"): Promise<void> {
    const count = async (): Promise<number> =>
      (await this.link.tryRequest((channel) => channel.checkQueue(consumer.step.queue)))?.consumerCount ?? 0;
    const before = consumer.subscribed ? await count() : 0;
    this.consumers.delete(consumer.step.consumer);
    await consumer.link[how]();
    if (before > 0) await until(async () => (await count()) < before);
    await this.settle();
  }

  private async restart(): Promise<void> {
    // All stop at once, so none is handed what another held.
    for (const consumer of this.consumers.values()) await consumer.cancel();
    for (const consumer of this.consumers.values()) await this.disconnect(consumer, "close");
    for (const link of [this.link, this.publisherLink]) await link.close();
    await this.controls.restart();
    for (const name of this.queues.keys()) {
      if (!(await this.link.tryRequest((channel) => channel.checkQueue(name)))) this.queues.delete(name);
    }
  }

  private async setAlarm(kind: AlarmKind, raised: boolean): Promise<void> {
    if (raised) this.alarms.add(kind);
    await this.controls.setAlarm(kind, raised);
    if (!raised) this.alarms.delete(kind);
    if (this.alarms.size === 0) await this.publisher.awaitAnswers();
  }

  private async inspect(queue: string, withUtilisation: boolean): Promise<QueueFigures> {
    const { messageCount, consumerCount } = await this.link.request((channel) => channel.checkQueue(queue));
    const own = [...this.consumers.values()].filter(({ step, subscribed }) => subscribed && step.queue === queue);
    const unacked = own.reduce((sum, { held }) => sum + held.length, 0);
    const figures = { queue, ready: messageCount, unacked, consumers: consumerCount };
    if (!withUtilisation) return figures;
    return { ...figures, utilisation: await this.controls.utilisation(vhostOf(this.amqpUrl), queue) };
  }
}
