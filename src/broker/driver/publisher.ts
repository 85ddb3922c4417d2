import type { ConfirmChannel, Message } from "amqplib";
import { slipsThroughAlarm } from "../../engine/alarms.ts";
import type { Event } from "../../engine/events.ts";
import type { Publish } from "../../engine/steps.ts";
import { driverText } from "../../messages/driver.ts";
import { BrokerError } from "../../messages/errors.ts";
import type { Management } from "../management.ts";
import { type Link, Refused } from "./connection.ts";
import { amqpProperties, httpPayload, stepOf } from "./wire.ts";

/** Publishes on a connection of its own, because an alarm stalls the whole of a connection that publishes. */
export class Publisher {
  private readonly link: Link;
  private readonly emit: (event: Event) => void;
  private readonly watched = new WeakSet<object>();
  private readonly unanswered: Promise<void>[] = [];
  private blocked = false;
  private onBlocked: (reason: string) => void = () => {};

  constructor(link: Link, emit: (event: Event) => void) {
    this.link = link;
    this.emit = emit;
  }

  /** Returns once the broker has answered or, under the scenario's own alarm, has blocked the connection. */
  async publish(publish: Publish, step: number, underAlarm: boolean): Promise<void> {
    const blocking = new Promise<void>((resolve, reject) => {
      this.onBlocked = (reason) => (underAlarm ? resolve() : reject(new BrokerError(driverText.blocked(reason))));
    });
    const answer = this.send(publish, step);
    answer.catch(() => {});
    if (underAlarm) this.unanswered.push(answer);
    if (this.blocked) return;
    await (underAlarm && slipsThroughAlarm(publish)
      ? Promise.all([answer, blocking])
      : Promise.race([answer, blocking]));
  }

  /** After the last alarm has cleared. */
  async awaitAnswers(): Promise<void> {
    await Promise.all(this.unanswered.splice(0));
    // A round trip, since `connection.unblocked` may trail the confirms.
    if (this.blocked) await this.link.request((channel) => channel.prefetch(0));
  }

  private async send(publish: Publish, step: number): Promise<void> {
    try {
      const model = await this.link.connection();
      if (this.isNew(model)) {
        model.on("blocked", (reason) => {
          this.blocked = true;
          this.emit({ type: "blocked", reason });
          this.onBlocked(reason);
        });
        model.on("unblocked", () => {
          this.blocked = false;
          this.emit({ type: "unblocked" });
        });
      }
      this.emit({ type: await this.link.request((channel) => this.confirm(channel, publish, step)), step });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.emit({ type: "refused", step, code: error.code, reason: error.message });
    }
  }

  private confirm(channel: ConfirmChannel, publish: Publish, step: number): Promise<"confirmed" | "nacked"> {
    if (this.isNew(channel)) {
      channel.on("return", (message: Message) => {
        const { replyCode } = message.fields as unknown as { replyCode: number };
        this.emit({ type: "returned", step: stepOf(message), code: replyCode });
      });
    }
    const { exchange, key, body } = publish;
    return new Promise((resolve, reject) => {
      channel.publish(exchange, key, Buffer.from(body), amqpProperties(publish, step), (error: Error | null) => {
        if (!error) resolve("confirmed");
        else if (error.message === "message nacked") resolve("nacked");
        else reject(error);
      });
    });
  }

  private isNew(emitter: object): boolean {
    return !this.watched.has(emitter) && Boolean(this.watched.add(emitter));
  }
}

/** The HTTP API publishes with mandatory and a confirm. Its refusals are given the AMQP code behind them. */
export async function publishOverHttp(api: Management, vhost: string, publish: Publish, step: number): Promise<Event> {
  const path = ["exchanges", vhost, publish.exchange || "amq.default", "publish"];
  const { status, body } = await api.send("POST", path, httpPayload(publish, step));
  const { routed, reason = "" } = (body ?? {}) as { routed?: boolean; reason?: string };
  if (routed !== undefined) return { type: "routed", step, routed };
  if (reason.startsWith("rejected")) return { type: "nacked", step };
  const code = status === 404 ? 404 : Number(/^40[346]\b/.exec(reason)?.[0]);
  if (!code) throw api.failure(`HTTP ${status} ${reason}`);
  return { type: "refused", step, code, reason };
}
