import type { Death, DeathReason } from "../engine/events.ts";
import { inBoth, quote, type Text } from "./text.ts";

const DEATHS: Record<DeathReason, (queue: string) => Text> = {
  rejected: (queue) => ({ zh: `在 ${queue} 被拒绝`, en: `rejected in ${queue}` }),
  expired: (queue) => ({ zh: `在 ${queue} 过期`, en: `expired in ${queue}` }),
  maxlen: (queue) => ({ zh: `超出 ${queue} 的长度上限`, en: `over the length limit of ${queue}` }),
  delivery_limit: (queue) => ({ zh: `在 ${queue} 投递次数用尽`, en: `out of deliveries in ${queue}` }),
};

export function describeDeath({ reason, queue }: Death): Text {
  return DEATHS[reason](queue);
}

export function list(names: readonly string[]): Text {
  return { zh: names.join("、"), en: names.join(", ") };
}

export const journeyText = {
  engine: (version: string): Text => ({ zh: `引擎模拟 RabbitMQ ${version}`, en: `simulated RabbitMQ ${version}` }),
  step: (step: number): Text => ({ zh: `第 ${step} 步`, en: `step ${step}` }),
  message: { zh: "消息", en: "Message" },
  defaultExchange: { zh: "默认 exchange", en: "default exchange" },
  anyKey: { zh: "(任意 key)", en: "(any key)" },
  noArguments: { zh: "(无条件)", en: "(no headers)" },
  byCopyKey: (key: string): Text => ({ zh: `按抄送的 key ${quote(key)}：`, en: `by the copy key ${quote(key)}: ` }),
  noBindings: { zh: "没有任何绑定", en: "it has no bindings" },
  alternate: (name: string): Text => ({
    zh: `没有绑定命中，转给 alternate exchange ${name}`,
    en: `no binding matched, so it goes to the alternate exchange ${name}`,
  }),
  missingAlternate: (name: string): Text => ({
    zh: `没有绑定命中，而 alternate exchange ${name} 并不存在`,
    en: `no binding matched, and the alternate exchange ${name} does not exist`,
  }),
  unusedAlternate: (name: string): Text => ({
    zh: `已有绑定命中，所以不走 alternate exchange ${name}`,
    en: `a binding matched, so the alternate exchange ${name} is not used`,
  }),
  moreMisses: (count: number): Text => ({
    zh: `另有 ${count} 条绑定未命中，--all 可全部列出`,
    en: `${count} more bindings missed; --all lists them`,
  }),
  queued: (queues: readonly string[]): Text => ({
    zh: `进入队列 ${list(queues).zh}`,
    en: `Queued in ${list(queues).en}`,
  }),
  routed: (queues: readonly string[]): Text => ({
    zh: `路由到队列 ${list(queues).zh}`,
    en: `Routed to ${list(queues).en}`,
  }),
  dropped: {
    zh: "被丢弃：没有到达任何队列，发布端不会察觉",
    en: "Dropped: it reaches no queue, and the publisher is not told",
  },
  returned: {
    zh: "被退回（312 NO_ROUTE）：没有到达任何队列，且设置了 mandatory",
    en: "Returned (312 NO_ROUTE): it reaches no queue and is mandatory",
  },
  refused: (code: number, reason: string): Text => ({
    zh: `被 broker 拒绝（${code}）：${reason}`,
    en: `Refused by the broker (${code}): ${reason}`,
  }),
  nearest: (binding: string): Text => ({ zh: `最接近的绑定：${binding}`, en: `Nearest binding: ${binding}` }),
  unmade: (binding: string, reason: string): Text => ({
    zh: `绑定 ${binding} 本可以命中，但没能建立：${reason}`,
    en: `The binding ${binding} would match, but could not be made: ${reason}`,
  }),
  nacked: {
    zh: "有队列已满而拒收，发布端收到 nack",
    en: "a full queue refuses it, and the publisher gets a nack",
  },
  later: { zh: "之后：", en: "Afterwards:" },
  delivered: (consumer: string): Text => ({ zh: `投递给消费者 ${consumer}`, en: `delivered to consumer ${consumer}` }),
  remains: (queue: string): Text => ({ zh: `最后留在 ${queue}`, en: `ends up in ${queue}` }),
  asDeadLetter: (death: Death): Text =>
    inBoth((lang) =>
      lang === "zh" ? `（死信：${describeDeath(death).zh}）` : ` (dead letter: ${describeDeath(death).en})`,
    ),
  vanishes: (queue: string): Text => ({
    zh: `${queue} 的那一份没人收到：它过期、超出队列长度，或随清空、删除、重启而消失`,
    en: `nobody gets the copy for ${queue}: it expires, exceeds the length limit, or is lost to a purge, delete or restart`,
  }),
  lostByRejection: (queue: string): Text => ({
    zh: `在 ${queue} 被拒绝，此后再没有人见到它：没有死信留下来`,
    en: `rejected in ${queue} and never seen again: no dead letter remains`,
  }),
  others: { zh: "其他消息（用 --step N 查看）：", en: "Other messages (follow one with --step N): " },
  otherParts: (flag: string): Text => ({ zh: `其他 --${flag}：`, en: `Others for --${flag}: ` }),
  guessed: (name: string): Text => ({
    zh: `文件没有写明 ${name} 的类型，这里是按它的绑定推测的`,
    en: `the file does not state the type of ${name}, so it is guessed from its bindings`,
  }),
  wrote: (file: string): Text => ({ zh: `已写入 ${file}`, en: `Wrote ${file}` }),
};

export const diagramText = {
  title: { zh: "拓扑与消息路径", en: "The topology and the message's path" },
  deadLetters: { zh: "死信", en: "dead letters" },
  missing: { zh: "不存在", en: "does not exist" },
  ends: {
    dropped: { zh: "丢弃", en: "dropped" },
    returned: { zh: "退回 312", en: "returned 312" },
    refused: { zh: "被拒绝", en: "refused" },
  },
  leftOut: (count: number): Text => ({ zh: `另有 ${count} 条连线未画出`, en: `${count} more links are not drawn` }),
};
