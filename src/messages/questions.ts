import { type Text, verbatim } from "./text.ts";

export const KIND_NAMES = {
  predict: { zh: "预测", en: "predict" },
  design: { zh: "设计", en: "design" },
  repair: { zh: "修复", en: "repair" },
  witness: { zh: "举例", en: "witness" },
  choice: { zh: "选择", en: "choice" },
  explain: { zh: "简答", en: "explain" },
};

const ROWS = {
  queue: {
    zh: "队列名：所有步骤结束后，队列里的消息。",
    en: "A queue's name: the messages in it after the last step.",
  },
  consumer: {
    zh: "消费者名：投递给它的消息，含重投。",
    en: "A consumer's name: every message handed to it, redeliveries too.",
  },
  returned: { zh: "returned：被退回给发布端的消息。", en: "returned: the messages that come back to the publisher." },
  confirmed: {
    zh: "confirmed：得到肯定确认（basic.ack）的消息。",
    en: "confirmed: the messages that get a positive confirm.",
  },
  nacked: { zh: "nacked：得到否定确认（basic.nack）的消息。", en: "nacked: the messages that get a negative confirm." },
  routed: {
    zh: "routed：HTTP API 回答 routed:true 的消息。",
    en: "routed: the messages for which the HTTP API says routed:true.",
  },
  lost: {
    zh: "lost：broker 收下了，却没有退回、没有投递、最后也不在任何队列里的消息。",
    en: "lost: the messages that the broker accepts but never returns or delivers, and that end in no queue.",
  },
  refused: {
    zh: "refused：被 broker 拒绝的步骤；声明写名字，绑定写 key，发布写那条消息。",
    en: "refused: the steps that the broker refuses. Give a declaration's name, a binding's key, or a publish's message.",
  },
  codes: { zh: "codes：每次拒绝的回复码，按先后顺序。", en: "codes: the reply code of each refusal, in order." },
  redelivered: {
    zh: "redelivered：带着 redelivered 标记投递过的消息。",
    en: "redelivered: the messages handed to a consumer with that flag set.",
  },
  reasons: {
    zh: "reasons：上面各队列里每条死信最近一次的 x-death 原因（rejected、expired 或 maxlen），按同样的顺序。",
    en: "reasons: the latest x-death reason (rejected, expired or maxlen) of each dead letter in those queues, in the same order.",
  },
  ready: {
    zh: "ready：每次 inspect 时等待投递的消息数，按先后顺序。",
    en: "ready: how many messages wait in the queue at each inspect, in order.",
  },
  unacked: {
    zh: "unacked：每次 inspect 时已投递、未 ack 的消息数，按先后顺序。",
    en: "unacked: how many are delivered and unacknowledged at each inspect, in order.",
  },
  consumers: {
    zh: "consumers：每次 inspect 时的消费者数，按先后顺序。",
    en: "consumers: how many consumers there are at each inspect, in order.",
  },
};

const NOT_MESSAGES = ["codes", "reasons", "ready", "unacked", "consumers"];

const COMPARISONS = {
  set: { zh: "顺序不限", en: "in any order" },
  copies: { zh: "顺序不限，有几份就写几遍", en: "in any order, once for each copy" },
  order: { zh: "按先后顺序", en: "in order" },
};

export const questionText = {
  header: (lab: string, title: Text, rabbitmq: string, assigned: boolean): Text => ({
    zh: [
      `实验 ${lab} · ${title.zh} · ${assigned ? "作业" : "练习"}答题卡（按 RabbitMQ ${rabbitmq} 的行为作答）`,
      "以 # 开头的行是题目，答案写在每道题下面的冒号后。请勿改动 answers 之前的几行。",
      "列表写成 [a, b]。[] 表示“什么都没有”，留空表示未作答。多写的项会扣分。",
      "题目里 <- 表示绑定或订阅的来源，('k', 'b') 是 key 为 k、body 为 b 的消息；只写一个值时两者相同。",
      assigned
        ? "提交前可用 keel check 文件名 确认格式无误。"
        : "随时可用 keel check 文件名 查看对错；加 --watch 则每次保存都检查。",
    ].join("\n"),
    en: [
      `Lab ${lab} · ${title.en} · ${assigned ? "assigned" : "practice"} sheet (as RabbitMQ ${rabbitmq} behaves)`,
      "Lines that start with # are the questions. Write each answer after the colons below its question, and leave the lines above `answers` as they are.",
      'A list is [a, b]. [] means "nothing", and a blank means "not answered". An entry that does not belong costs marks.',
      "In a question, <- shows what is bound to or consumed from, and ('k', 'b') is a message with key k and body b. One value alone is both.",
      assigned
        ? "Before you hand it in, `keel check FILE` tells you whether it can be read."
        : "`keel check FILE` gives feedback; with --watch it does so on every save.",
    ].join("\n"),
  }),
  heading: (number: number, title: Text, kind: keyof typeof KIND_NAMES, points: number): Text => ({
    zh: `── ${number}. ${title.zh}（${KIND_NAMES[kind].zh}，${points > 0 ? `${points} 分` : "不计分"}）`,
    en: `── ${number}. ${title.en} (${KIND_NAMES[kind].en}, ${points || "no"} ${points === 1 ? "point" : "points"})`,
  }),
  rows: (subjects: (keyof typeof ROWS)[], by: string, compare: keyof typeof COMPARISONS): Text[] => {
    const { zh, en } = COMPARISONS[compare];
    const form = { zh: `每条消息写它的 ${by}，${zh}。`, en: `Give each message's ${by}, ${en}.` };
    return [
      ...subjects.map((subject) => ROWS[subject]),
      ...(subjects.every((each) => NOT_MESSAGES.includes(each)) ? [] : [form]),
    ];
  },
  given: { zh: "已经声明好、不能改动的部分：", en: "Already declared, and not to be changed:" },
  repair: (changes?: number): Text => ({
    zh: `直接修改下面的内容。${changes ? `最多改 ${changes} 处；改、增、删一个交换机、队列或绑定各算一处。` : ""}`,
    en: `Edit what stands below.${changes ? ` Make at most ${changes} ${changes === 1 ? "change" : "changes"}: editing, adding or deleting one exchange, queue or binding is one.` : ""}`,
  }),
  bindings: {
    zh: '绑定写成列表，条数不限，例如 ["a.*", "b"]；headers 绑定写成 [{x-match: any, a: b}]。',
    en: 'List any number of bindings, such as ["a.*", "b"], or [{x-match: any, a: b}] on a headers exchange.',
  },
  topology: [
    {
      zh: "只写需要新增的部分（默认 durable，只用经典队列）；也可以在 broker 上搭好，再用 keel capture 抄进来。格式：",
      en: "Write what you add (durable by default; classic queues only), or build it on the broker and copy it in with keel capture. The form:",
    },
    verbatim("  exchanges: [{name: ex, type: topic, arguments: {…}}]"),
    verbatim("  queues: [{name: q, arguments: {…}}]"),
    verbatim('  bindings: [{source: ex, queue: q, key: "a.*"}, {source: ex, exchange: e2}]'),
  ],
  key: { zh: "写一个 routing key。", en: "Give one routing key." },
  headers: { zh: "写一组消息头，例如 {a: b, c: d}。", en: "Give one set of headers, such as {a: b, c: d}." },
  choice: {
    zh: "写出所有正确选项的字母（一个或多个），用逗号分开。",
    en: "Give the letter of every true option (one or more), with commas between.",
  },
  explain: { zh: "从下一行开始写，每行缩进四个空格。", en: "Write from the next line on, indented by four spaces." },
};
