import type { EventEmitter } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { ConfirmChannel, Message } from "amqplib";
import { slipsThroughAlarm } from "../../engine/alarms.ts";
import type { Event } from "../../engine/events.ts";
import type { Publish } from "../../engine/steps.ts";
import { driverText } from "../../messages/driver.ts";
import { BrokerError } from "../../messages/errors.ts";
import type { Management } from "../management.ts";
import { type Link, Refused } from "./connection.ts";
import { amqpProperties, httpPayload, stepOf } from "./wire.ts";

type Listener = Parameters<EventEmitter["on"]>[1];

const UNBLOCK_PATIENCE_MS = 60_000;

/** Publishes with confirms. An alarm stalls the whole of the connection that it uses. */
export class Publisher {
  private readonly link: Link;
  private readonly emit: (event: Event) => void;
  private readonly listeners = new Map<EventEmitter, [string, Listener][]>();
  private readonly unanswered: Promise<void>[] = [];
  private blockedBy: string | undefined;
  private onBlocked: (reason: string) => void = () => {};

  constructor(link: Link, emit: (event: Event) => void) {
    this.link = link;
    this.emit = emit;
  }

  /** Returns once the broker has answered or, under the scenario's own alarm, has blocked the connection. */
  async publish(publish: Publish, step: number, underAlarm: boolean): Promise<void> {
    if (this.blockedBy && !underAlarm) throw new BrokerError(driverText.blocked(this.blockedBy));
    const blocking = new Promise<void>((resolve, reject) => {
      this.onBlocked = (reason) => (underAlarm ? resolve() : reject(new BrokerError(driverText.blocked(reason))));
    });
    const answer = this.send(publish, step);
    answer.catch(() => {});
    if (underAlarm) this.unanswered.push(answer);
    if (this.blockedBy) return;
    await (underAlarm && slipsThroughAlarm(publish)
      ? Promise.all([answer, blocking])
      : Promise.race([answer, blocking]));
  }

  /** After the scenario's last alarm has cleared. A real one may have come up meanwhile. */
  async awaitAnswers(): Promise<void> {
    const answered = async (): Promise<boolean> => {
      await Promise.all(this.unanswered.splice(0));
      // A round trip, since `connection.unblocked` may trail the confirms.
      if (this.blockedBy) await this.link.request((channel) => channel.prefetch(0));
      return true;
    };
    if (await Promise.race([answered(), sleep(UNBLOCK_PATIENCE_MS, false, { ref: false })])) return;
    throw new BrokerError(driverText.blocked(this.blockedBy ?? "alarm"));
  }

  /** Leaves the link fit for other work. */
  close(): void {
    for (const [emitter, listeners] of this.listeners) for (const listener of listeners) emitter.off(...listener);
    if (this.blockedBy) this.link.drop();
  }

  private async send(publish: Publish, step: number): Promise<void> {
    try {
      this.listen(await this.link.connection(), {
        blocked: (reason: string) => {
          this.blockedBy = reason;
          this.emit({ type: "blocked", reason });
          this.onBlocked(reason);
        },
        unblocked: () => {
          this.blockedBy = undefined;
          this.emit({ type: "unblocked" });
        },
      });
      this.emit({ type: await this.link.request((channel) => this.confirm(channel, publish, step)), step });
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      this.emit({ type: "refused", step, code: error.code, reason: error.message });
    }
  }

  private confirm(channel: ConfirmChannel, publish: Publish, step: number): Promise<"confirmed" | "nacked"> {
    this.listen(channel, {
      return: (message: Message & { fields: { replyCode: number } }) =>
        this.emit({ type: "returned", step: stepOf(message), code: message.fields.replyCode }),
    });
    const { exchange, key, body } = publish;
    return new Promise((resolve, reject) => {
      channel.publish(exchange, key, Buffer.from(body), amqpProperties(publish, step), (error: Error | null) => {
        if (!error) resolve("confirmed");
        else if (error.message === "message nacked") resolve("nacked");
        else reject(error);
      });
    });
  }

  /** Once for each connection and channel, which a refusal replaces. */
  private listen(emitter: EventEmitter, listeners: Record<string, Listener>): void {
    if (this.listeners.has(emitter)) return;
    this.listeners.set(emitter, Object.entries(listeners));
    for (const listener of Object.entries(listeners)) emitter.on(...listener);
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
