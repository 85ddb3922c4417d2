import { Alarms } from "./alarms.ts";
import { checkBind, checkDelete, checkExchange, checkPublish, checkQueue, checkUnbind, found } from "./checks.ts";
import type { ClassicQueue, Consumer } from "./classic-queue.ts";
import { type Copy, type Event, NO_ROUTE, type QueueFigures } from "./events.ts";
import { copyOf, messageOf } from "./message.ts";
import { unmodelledArgument } from "./queue-arguments.ts";
import { Queues } from "./queues.ts";
import { Router } from "./router.ts";
import { type Rules, rulesFor } from "./rules.ts";
import { takeSettled } from "./settlement.ts";
import type { AlarmKind, Consume, Publish, Settle, Step } from "./steps.ts";
import { Halt, Refusal } from "./stops.ts";
import type { Queue, ResourceKind } from "./topology.ts";

/** One vhost of a simulated RabbitMQ: steps in, events out. */
export class Engine {
  readonly rules: Rules;
  readonly router: Router;
  readonly queues: Queues;
  /** Those that are connected, oldest first. */
  readonly consumers = new Map<string, Consumer>();
  readonly alarms = new Alarms((event) => this.events.push(event));
  private readonly consumerNames = new Set<string>();
  private events: Event[] = [];
  private step = 0;

  constructor(rules: Rules = rulesFor()) {
    this.rules = rules;
    this.router = new Router({}, rules);
    this.queues = new Queues(this.router, rules, (event) => this.events.push(event));
  }

  /** Throws a `Halt` when the scenario cannot go on. */
  apply(step: Step): Event[] {
    return this.asNextStep(() => this.perform(step));
  }

  /** Ends the scenario: alarms clear, consumers leave oldest first, and the queues are read. */
  finish(): Event[] {
    return this.asNextStep(() => {
      for (const kind of this.alarms.raised) this.clearAlarm(kind);
      for (const consumer of this.consumers.values()) this.disconnect(consumer);
      for (const [name, queue] of this.queues.byName) {
        this.events.push({ type: "read", queue: name, copies: this.drain(queue) });
      }
    });
  }

  private asNextStep(work: () => void): Event[] {
    this.events = [];
    try {
      this.attempt(++this.step, work);
    } catch (error) {
      if (error instanceof Halt) error.step = this.step;
      throw error;
    }
    return this.events;
  }

  private attempt(step: number, work: () => void): void {
    try {
      work();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.events.push({ type: "refused", step, code: error.code, reason: error.message });
    }
    this.queues.forwardDeadLetters();
  }

  private perform(step: Step): unknown {
    const { router, rules } = this;
    switch (step.verb) {
      case "exchange":
        checkExchange(step, router, rules);
        return router.addExchange(withoutVerb(step));
      case "queue":
        return this.declareQueue(withoutVerb(step));
      case "bind":
        checkBind(step, router, rules);
        return router.bind(withoutVerb(step));
      case "unbind":
        checkUnbind(step);
        return router.unbind(step);
      case "delete":
        checkDelete(step.kind, step.name);
        return this.remove(step.kind, step.name);
      case "purge":
        return this.queue(step.queue).backlog.clear();
      case "publish":
        return this.alarms.holds(step, this.step) || this.publish(step, this.step);
      case "consume":
        return this.consume(step);
      case "ack":
      case "nack":
        return this.settle(step);
      case "crash":
        return this.crash(step.consumer);
      case "wait":
        return this.queues.wait(step.ms);
      case "restart":
        return this.restart();
      case "alarm":
        return step.raised ? this.alarms.raised.add(step.kind) : this.clearAlarm(step.kind);
      case "inspect":
        return this.events.push({ type: "inspected", figures: figuresOf(this.queue(step.queue), step.utilisation) });
    }
  }

  private queue(name: string): ClassicQueue {
    return found(this.queues.byName.get(name), "queue", name);
  }

  private declareQueue(queue: Queue): void {
    checkQueue(queue, this.router, this.rules);
    const feature = unmodelledArgument(queue.arguments);
    if (feature) throw new Halt({ kind: "unmodelled", feature });
    this.router.addQueue(queue);
    this.queues.add(queue);
  }

  private remove(kind: ResourceKind, name: string): void {
    this.router.remove(kind, name);
    if (kind === "queue") this.queues.byName.delete(name);
  }

  private publish(publish: Publish, step: number): void {
    checkPublish(publish, this.router);
    const taken = this.queues.offer(messageOf(publish, step));
    const refused = taken.includes(false);
    if (publish.via === "http") {
      this.events.push(refused ? { type: "nacked", step } : { type: "routed", step, routed: taken.length > 0 });
      return;
    }
    if (publish.mandatory && taken.length === 0) this.events.push({ type: "returned", step, code: NO_ROUTE });
    this.events.push({ type: refused ? "nacked" : "confirmed", step });
  }

  private clearAlarm(kind: AlarmKind): void {
    const released = this.alarms.clear(kind);
    for (const { publish, step } of released) this.attempt(step, () => this.publish(publish, step));
    // The refusal closes a channel that has other publishes on their way; which of them count is a race.
    if (released.length > 1 && this.events.some(({ type }) => type === "refused")) {
      throw new Halt({ kind: "unmodelled", feature: "confirm: false + a refusal" });
    }
  }

  private consume(step: Consume): void {
    if (this.consumers.has(step.consumer)) throw new Halt({ kind: "consumer-in-use", consumer: step.consumer });
    this.consumerNames.add(step.consumer);
    const consumer: Consumer = { ...step, from: this.queue(step.queue), held: [] };
    this.consumers.set(step.consumer, consumer);
    this.events.push({ type: "consuming", consumer: step.consumer });
    consumer.from.subscribe(consumer);
  }

  private settle(step: Settle): void {
    const consumer = this.consumers.get(step.consumer);
    const stays = takeSettled(consumer?.held ?? [], step, ({ message }) => message.published.body);
    const outcome = step.verb === "ack" ? "ack" : step.requeue ? "requeue" : "reject";
    if (consumer && this.exists(consumer.from)) consumer.from.settle(consumer, stays, outcome);
  }

  private crash(name: string): void {
    if (!this.consumerNames.has(name)) throw new Halt({ kind: "unknown-consumer", consumer: name });
    const consumer = this.consumers.get(name);
    if (consumer) this.disconnect(consumer);
  }

  private disconnect(consumer: Consumer): void {
    this.consumers.delete(consumer.consumer);
    consumer.from.unsubscribe(consumer);
    const failed = consumer.held.map((stay) => ({ ...stay, message: { ...stay.message, failedDelivery: true } }));
    if (this.exists(consumer.from)) consumer.from.settle(consumer, failed, "requeue");
    this.queues.forwardDeadLetters();
  }

  private exists(queue: ClassicQueue): boolean {
    return this.queues.byName.get(queue.declared.name) === queue;
  }

  private restart(): void {
    if (this.alarms.raised.size > 0) throw new Halt({ kind: "restart-in-alarm" });
    // All go at once, so none is handed what another held.
    for (const consumer of this.consumers.values()) consumer.from.unsubscribe(consumer);
    for (const consumer of this.consumers.values()) this.disconnect(consumer);
    const { exchanges, queues } = this.router.topology();
    for (const { name, durable } of queues) if (!durable) this.remove("queue", name);
    for (const { name, durable } of exchanges) {
      if (!durable && !this.rules.keepsTransientExchanges) this.remove("exchange", name);
    }
    for (const queue of this.queues.byName.values()) queue.recover();
  }

  private drain(queue: ClassicQueue): Copy[] {
    const copies: Copy[] = [];
    while (queue.backlog.length > 0) {
      const { message, redelivered } = queue.fetch();
      copies.push(copyOf(message, redelivered));
      this.queues.forwardDeadLetters();
    }
    return copies;
  }
}

function withoutVerb<T extends Step>({ verb: _verb, ...fields }: T): Omit<T, "verb"> {
  return fields;
}

function figuresOf({ declared, backlog, consumers }: ClassicQueue, withUtilisation: boolean): QueueFigures {
  const unacked = [...consumers].reduce((sum, { held }) => sum + held.length, 0);
  const figures = { queue: declared.name, ready: backlog.length, unacked, consumers: consumers.size };
  return withUtilisation ? { ...figures, utilisation: Number(consumers.size > 0 && backlog.length === 0) } : figures;
}
