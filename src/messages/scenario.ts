import type { Problem } from "./errors.ts";
import { quote, type Text } from "./text.ts";

export const scenarioRule = {
  oneVerb: {
    zh: "每一步恰好有一个动作；它的字段要再缩进一层。",
    en: "a step has exactly one verb, and its fields are indented one level further.",
  },
  exactlyOne: (a: string, b: string): Text => ({
    zh: `${a} 和 ${b} 必须恰好给出一个。`,
    en: `give exactly one of ${a} and ${b}.`,
  }),
  listOrSingle: {
    zh: "key 与 keys、body 与 bodies 各只能给一个；两个列表要一样长。",
    en: "give key or keys, and body or bodies; two lists must be equally long.",
  },
  tooLong: { zh: "名称或 key 不能超过 255 字节。", en: "a name or key cannot be longer than 255 bytes." },
  lineBreak: { zh: "名称里不能有换行。", en: "a name cannot hold a line break." },
  emptyQueue: { zh: "队列名不能为空。", en: "a queue's name cannot be empty." },
  replyTo: {
    zh: "amq.rabbitmq.reply-to 是伪队列，场景里不能用。",
    en: "amq.rabbitmq.reply-to is a pseudo-queue, which a scenario cannot use.",
  },
  table: {
    zh: "应当是一组“名称: 值”，共 32 KiB 以内；名称不超过 255 字节且不是 ! 或 __proto__，整数不超过 15 位。",
    en: "must be `name: value` fields of at most 32 KiB in all, with names of at most 255 bytes other than ! and __proto__, and whole numbers of at most 15 digits.",
  },
  tooManySteps: (limit: number): Text => ({
    zh: `展开后不能超过 ${limit} 步。`,
    en: `there can be at most ${limit} steps, with shorthands written out.`,
  }),
};

export const haltText = {
  unmodelled: (feature: string): Problem => ({
    cause: {
      zh: `引擎没有模拟 ${feature}，因此不给出结果。`,
      en: `The engine does not model ${feature}, so it gives no result.`,
    },
    next: {
      zh: "请在真实 broker 上运行：--broker container 或 --broker local。",
      en: "Run it on a real broker: --broker container or --broker local.",
    },
  }),
  endless: (limit: number): Problem => ({
    cause: {
      zh: `死信在队列之间不停地循环复制，已超过 ${limit} 份。`,
      en: `Dead letters keep looping between the queues: more than ${limit} copies so far.`,
    },
    next: {
      zh: "请检查 x-dead-letter-exchange 是否绕回了这些队列。",
      en: "Check whether x-dead-letter-exchange leads back into these queues.",
    },
  }),
  notHeld: (consumer: string, body: string): Problem => ({
    cause: {
      zh: `消费者 ${quote(consumer)} 此时没有持有未确认的消息 ${quote(body)}。`,
      en: `Consumer ${quote(consumer)} holds no unacknowledged message ${quote(body)} at this point.`,
    },
    next: {
      zh: "请核对名字和 body；去掉这一步及其后的步骤再运行，可以看到它收到了什么。",
      en: "Check the name and the body. Run the steps before this one to see what it was handed.",
    },
  }),
  unknownConsumer: (consumer: string): Problem => ({
    cause: { zh: `没有名为 ${quote(consumer)} 的消费者。`, en: `There is no consumer ${quote(consumer)}.` },
    next: { zh: "请先用 consume 启动它。", en: "Start it with a consume step first." },
  }),
  consumerInUse: (consumer: string): Problem => ({
    cause: { zh: `消费者 ${quote(consumer)} 已经在运行。`, en: `Consumer ${quote(consumer)} is already running.` },
    next: { zh: "请换一个名字，或先 crash 它。", en: "Choose another name, or crash it first." },
  }),
  waitsOnAlarm: {
    cause: {
      zh: "告警期间发布被阻塞，这一步会永远等下去。",
      en: "An alarm blocks publishing, so this step would wait for ever.",
    },
    next: {
      zh: "请通过 AMQP 发布并加上 confirm: false，或先解除告警。",
      en: "Publish over AMQP with confirm: false, or clear the alarm first.",
    },
  },
  restartInAlarm: {
    cause: { zh: "告警期间不能重启。", en: "A scenario cannot restart the broker during an alarm." },
    next: { zh: "请先解除告警。", en: "Clear the alarm first." },
  },
};
