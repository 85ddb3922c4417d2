import { Backlog, type Stay } from "./backlog.ts";
import type { DeathReason } from "./events.ts";
import type { Message } from "./message.ts";
import type { Rules } from "./rules.ts";
import type { Consume } from "./steps.ts";
import type { Queue } from "./topology.ts";

const NEVER = Number.POSITIVE_INFINITY;

export interface Consumer extends Consume {
  /** It stays the same object when the queue is deleted, so a later queue of that name is not touched. */
  readonly from: ClassicQueue;
  /** Unacknowledged, in order of delivery. */
  held: Stay[];
}

/** What a queue needs from the broker around it. */
export interface Surroundings {
  readonly rules: Rules;
  now(): number;
  deliver(consumer: Consumer, stay: Stay): void;
  deadLetter(message: Message, queue: Queue, reason: DeathReason): void;
}

/** One classic queue. The order of work follows RabbitMQ's `rabbit_amqqueue_process`. */
export class ClassicQueue {
  readonly declared: Queue;
  readonly declaredAt: number;
  readonly backlog = new Backlog();
  readonly consumers = new Set<Consumer>();
  /** When the head is next looked at. As in RabbitMQ, a message that overtakes the head does not move it. */
  timer = NEVER;
  /** Whose turn it is. A full consumer drops out when its turn comes, and rejoins at the back. */
  private readonly line = new Set<Consumer>();
  private readonly broker: Surroundings;
  private arrivals = 0;

  constructor(declared: Queue, broker: Surroundings) {
    this.declared = declared;
    this.declaredAt = broker.now();
    this.broker = broker;
  }

  /** False when the queue refuses the message. */
  publish(message: Message): boolean {
    const stay = this.stayOf(message);
    if (this.overflow !== "drop-head" && this.exceedsLimits(1, stay.bytes)) {
      if (this.overflow === "reject-publish-dlx") this.drop(stay, "maxlen");
      return false;
    }
    const consumer = this.takeTurn();
    if (consumer) {
      this.handOver(consumer, stay);
      return true;
    }
    stay.redelivered = message.failedDelivery && this.broker.rules.remembersFailedDeliveries;
    this.backlog.insert(stay);
    if (this.trimHead() || this.backlog.length === 1) this.expireHead();
    return true;
  }

  subscribe(consumer: Consumer): void {
    this.consumers.add(consumer);
    this.line.add(consumer);
    this.dispatch();
  }

  unsubscribe(consumer: Consumer): void {
    this.consumers.delete(consumer);
    this.line.delete(consumer);
  }

  /** `stays` have already left the consumer's hands. */
  settle(consumer: Consumer, stays: Stay[], outcome: "ack" | "requeue" | "reject"): void {
    if (this.consumers.has(consumer)) this.line.add(consumer);
    if (outcome === "reject") {
      // Each priority is a queue of its own inside, and they are gone through from the highest.
      for (const stay of stays.toSorted((a, b) => b.priority - a.priority)) this.drop(stay, "rejected");
    }
    if (outcome === "requeue") {
      for (const stay of stays) this.backlog.insert({ ...stay, redelivered: true });
      this.trimHead();
      this.expireHead();
    }
    this.dispatch();
  }

  /** Takes the head, which exposes the next message to expiry. */
  fetch(): Stay {
    const stay = this.backlog.shift();
    this.expireHead();
    return stay;
  }

  onTimer(): void {
    this.timer = NEVER;
    this.expireHead();
  }

  /** Keeps what a clean restart keeps. */
  recover(): void {
    for (const stay of this.backlog.clear()) {
      if (this.broker.rules.remembersFailedDeliveries) stay.redelivered = stay.message.failedDelivery;
      if (stay.message.published.persistent) this.backlog.insert(stay);
    }
    this.onTimer();
  }

  private get overflow(): string {
    return String(this.declared.arguments["x-overflow"] ?? "drop-head");
  }

  private get maxPriority(): number {
    const declared = this.declared.arguments["x-max-priority"];
    return declared === undefined ? 0 : Math.max(Number(declared), this.broker.rules.lowestMaxPriority);
  }

  private limit(argument: string): number {
    return Number(this.declared.arguments[argument] ?? NEVER);
  }

  private stayOf(message: Message): Stay {
    return {
      message,
      arrival: this.arrivals++,
      priority: Math.min(message.published.priority ?? 0, this.maxPriority),
      deadline: this.broker.now() + Math.min(message.expiration ?? NEVER, this.limit("x-message-ttl")),
      bytes: Buffer.byteLength(message.published.body),
      redelivered: false,
    };
  }

  private exceedsLimits(moreMessages: number, moreBytes: number): boolean {
    const { length, bytes } = this.backlog;
    return length + moreMessages > this.limit("x-max-length") || bytes + moreBytes > this.limit("x-max-length-bytes");
  }

  private trimHead(): boolean {
    const before = this.backlog.length;
    while (this.overflow === "drop-head" && this.exceedsLimits(0, 0)) this.drop(this.backlog.shift(), "maxlen");
    return this.backlog.length < before;
  }

  private expireHead(): void {
    const headDeadline = (): number => this.backlog.head?.deadline ?? NEVER;
    while (headDeadline() <= this.broker.now()) this.drop(this.backlog.shift(), "expired");
    this.timer = Math.min(this.timer, headDeadline());
  }

  private drop({ message }: Stay, reason: DeathReason): void {
    this.broker.deadLetter(message, this.declared, reason);
  }

  private dispatch(): void {
    while (this.backlog.length > 0) {
      const consumer = this.takeTurn();
      if (!consumer) return;
      this.handOver(consumer, this.fetch());
    }
  }

  private takeTurn(): Consumer | undefined {
    for (const consumer of this.line) {
      this.line.delete(consumer);
      if (consumer.prefetch > 0 && consumer.held.length >= consumer.prefetch) continue;
      this.line.add(consumer);
      return consumer;
    }
    return undefined;
  }

  private handOver(consumer: Consumer, stay: Stay): void {
    if (!consumer.auto_ack) consumer.held.push(stay);
    this.broker.deliver(consumer, stay);
  }
}
