import type { QueueFigures } from "../engine/events.ts";
import type { Text } from "./text.ts";

export const REPLY_NAMES: Record<number, string> = {
  312: "NO_ROUTE",
  403: "ACCESS_REFUSED",
  404: "NOT_FOUND",
  405: "RESOURCE_LOCKED",
  406: "PRECONDITION_FAILED",
  503: "COMMAND_INVALID",
  541: "INTERNAL_ERROR",
};

/** Labs record these lines, so a change of wording breaks every course's labs. */
export const resultText = {
  queue: (name: string): Text => ({ zh: `队列 ${name}`, en: `queue ${name}` }),
  boundQueue: (name: string, keys: string): Text => ({
    zh: `绑定[${keys}] 的队列 ${name}`,
    en: `queue ${name}, bound with [${keys}],`,
  }),
  consumer: (name: string): Text => ({ zh: `消费者 ${name}`, en: `consumer ${name}` }),
  received: { zh: "收到", en: "received" },
  holds: { zh: "最后剩下", en: "ends with" },
  useCase: (name: string): Text => ({ zh: `用例[${name}]`, en: `case[${name}]` }),
  noQueue: { zh: "没有进入任何队列", en: "reached no queue" },
  gone: { zh: "没人收到，也不在任何队列里", en: "never delivered, and in no queue" },
  step: (step: number): Text => ({ zh: `第 ${step} 步`, en: `step ${step}` }),
  refused: (reply: string): Text => ({ zh: `被拒绝：${reply}`, en: `was refused: ${reply}` }),
  returned: (reply: string): Text => ({ zh: `被退回：${reply}`, en: `was returned: ${reply}` }),
  nacked: { zh: "得到否定确认（basic.nack）", en: "got a negative confirm (basic.nack)" },
  confirmed: { zh: "得到确认（basic.ack）", en: "was confirmed (basic.ack)" },
  confirmedLate: (step: number, message: string): Text => ({
    zh: `第 ${step} 步发布的 ${message} 这时才得到确认`,
    en: `${message} from step ${step} is confirmed only now`,
  }),
  routed: (routed: boolean): Text => ({
    zh: `HTTP API 回答 {"routed":${routed}}`,
    en: `the HTTP API answered {"routed":${routed}}`,
  }),
  blocked: (reason: string): Text => ({
    zh: `发布者的连接被阻塞：${reason}`,
    en: `the publisher's connection is blocked: ${reason}`,
  }),
  unblocked: { zh: "阻塞解除", en: "the connection is unblocked" },
  figures: ({ ready, unacked, consumers }: QueueFigures): Text => ({
    zh: `深度 ${ready}，未 ack ${unacked}，消费者 ${consumers}`,
    en: `ready ${ready}, unacked ${unacked}, consumers ${consumers}`,
  }),
  utilisation: (share: number): Text => ({
    zh: `消费者利用率 ${share.toFixed(2)}`,
    en: `consumer utilisation ${share.toFixed(2)}`,
  }),
  nothing: { zh: "没有队列，也没有任何事发生", en: "no queues, and nothing happened" },
};
