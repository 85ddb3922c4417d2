import { type Text, verbatim } from "./text.ts";

interface Usage {
  form: Text;
  /** Shown under the form while the command is typed. */
  detail: Text;
}

function usage(formZh: string, formEn: string, zh: string, en: string): Usage {
  return { form: { zh: formZh, en: formEn }, detail: { zh, en } };
}

export const USAGE = {
  exchange: usage(
    "exchange 名字 direct|topic|fanout|headers [ae=备用exchange]",
    "exchange NAME direct|topic|fanout|headers [ae=EXCHANGE]",
    "没有绑定命中的消息会转给 ae（alternate exchange）。另有 --internal --transient",
    "What no binding takes goes to ae, the alternate. Also --internal --transient",
  ),
  queue: usage(
    "queue 名字 [ttl=5s] [max=3] [dlx=死信exchange] [dlk=死信key]",
    "queue NAME [ttl=5s] [max=3] [dlx=EXCHANGE] [dlk=KEY]",
    "过期、被拒绝、被挤出的消息发往 dlx。另有 overflow= priority= 和 x- 参数",
    "Expired, rejected and surplus messages go to dlx. Also overflow= priority= x-*=",
  ),
  bind: usage(
    "bind exchange名 队列或exchange名 [key] [消息头=值 ...]",
    "bind EXCHANGE QUEUE|EXCHANGE [KEY] [header=value ...]",
    "例如 bind shop alerts order.#.error 或 bind docs pdf x-match=any format=pdf",
    "bind shop alerts order.#.error, or bind docs pdf x-match=any format=pdf",
  ),
  unbind: usage(
    "unbind exchange名 队列或exchange名 [key] [消息头=值 ...]",
    "unbind EXCHANGE QUEUE|EXCHANGE [KEY] [header=value ...]",
    "两者之间只有一条绑定时，key 可以省略",
    "The key can be left out where there is only one binding between the two",
  ),
  delete: usage(
    "delete 名字",
    "delete NAME",
    "删除队列或 exchange，连同它的绑定",
    "Deletes a queue or an exchange, with its bindings",
  ),
  purge: usage("purge 队列", "purge QUEUE", "清空队列里等待的消息", "Discards the messages that wait in a queue"),
  publish: usage(
    "[publish] key [消息头=值 ...] [--mandatory] [--persistent] [--ttl=5s]",
    "[publish] KEY [header=value ...] [--mandatory] [--persistent] [--ttl=5s]",
    '另有 --body=文字 --priority=5；空 key 写成 ""',
    'Also --body=TEXT --priority=5. The empty key is ""',
  ),
  consume: usage(
    "consume 队列 [消费者名] [--prefetch=1] [--auto-ack]",
    "consume QUEUE [NAME] [--prefetch=1] [--auto-ack]",
    "启动一个消费者；它收到的消息要用 ack 或 nack 了结",
    "Starts a consumer, which holds each message until you ack or nack it",
  ),
  ack: usage(
    "ack [消费者] [消息] [--multiple]",
    "ack [CONSUMER] [MESSAGE] [--multiple]",
    "确认一条消息，例如 ack m1；不写则取最早的一条",
    "Acknowledges a message, as in ack m1; by default the oldest",
  ),
  nack: usage(
    "nack [消费者] [消息] [--requeue=false] [--multiple]",
    "nack [CONSUMER] [MESSAGE] [--requeue=false] [--multiple]",
    "把消息放回队列；加 --requeue=false 则变成死信",
    "Puts a message back; with --requeue=false it becomes a dead letter",
  ),
  crash: usage(
    "crash 消费者",
    "crash CONSUMER",
    "断开消费者，它未确认的消息回到队列",
    "Cuts a consumer off; what it held returns to the queue",
  ),
  wait: usage(
    "wait 5s",
    "wait 5s",
    "把时钟往前拨，让 TTL 到期：500ms、5s、2min",
    "Moves the clock, so that TTLs run out: 500ms, 5s, 2min",
  ),
  restart: usage("restart", "restart", "重启 broker，看看什么能留下来", "Restarts the broker, to see what survives"),
  use: usage(
    "use exchange名",
    "use EXCHANGE",
    '改为发布到这个 exchange；默认 exchange 写成 ""',
    'Publishes to this exchange from now on; the default exchange is ""',
  ),
  undo: usage("undo", "undo", "撤销上一步，也可以按 Ctrl-Z", "Takes back the last step, as Ctrl-Z does"),
  redo: usage("redo", "redo", "重做刚撤销的一步", "Puts back the step that was undone"),
  save: usage(
    "save [文件]",
    "save [FILE]",
    "存成场景文件，keel run 可以在真实 broker 上重放",
    "Writes a scenario that keel run replays on a real broker",
  ),
  help: usage("help", "help", "列出所有命令", "Lists the commands"),
  quit: usage("quit", "quit", "退出；未保存的步骤会自动另存", "Leaves; unsaved steps are kept in a file"),
};

const form = (command: keyof typeof USAGE): Text => USAGE[command].form;

/** Fits a 24-line terminal. */
export const HELP: (Text | { heading: Text })[] = [
  { heading: { zh: "搭建", en: "Build" } },
  form("exchange"),
  form("queue"),
  form("bind"),
  { zh: "unbind（写法同 bind）    delete 名字    purge 队列", en: "unbind (as bind)    delete NAME    purge QUEUE" },
  { heading: { zh: "发布：边输入边亮灯，回车才发出", en: "Publish: matches light up as you type, and Enter sends" } },
  form("publish"),
  {
    zh: "use exchange名（或按 Tab）    改为发布到另一个 exchange",
    en: "use EXCHANGE (or Tab)    publish to another exchange",
  },
  { heading: { zh: "消费与时间", en: "Consume, and move the clock" } },
  form("consume"),
  form("ack"),
  form("nack"),
  { zh: "crash 消费者    wait 5s    restart", en: "crash CONSUMER    wait 5s    restart" },
  { heading: { zh: "其他", en: "And" } },
  {
    zh: "undo (Ctrl-Z)    redo    save [文件]    quit (Ctrl-C)",
    en: "undo (Ctrl-Z)    redo    save [FILE]    quit (Ctrl-C)",
  },
  {
    zh: "Tab 补全    上下键 历史    Esc 清空或返回    PgUp/PgDn 翻页",
    en: "Tab completes    Up/Down history    Esc clears or goes back    PgUp/PgDn",
  },
];

export const WELCOME: (Text | { heading: Text })[] = [
  {
    heading: {
      zh: "这是一个空的 broker。试着依次输入，每行按回车：",
      en: "This broker is empty. Try these lines, each followed by Enter:",
    },
  },
  verbatim("exchange shop topic"),
  verbatim("queue alerts"),
  verbatim("bind shop alerts order.*.error"),
  verbatim("order.pay.error"),
  verbatim(""),
  {
    heading: {
      zh: "最后一行是一条消息的 routing key：边输入，命中的绑定和队列边亮起来。",
      en: "The last is a message's routing key. What matches lights up as you type.",
    },
  },
];

export const screenText = {
  status: (clock: string, steps: number, isSaved: boolean): Text => ({
    zh: `时钟 ${clock}  ${steps} 步${isSaved ? "" : "  未保存"}`,
    en: `clock ${clock}  steps ${steps}${isSaved ? "" : "  unsaved"}`,
  }),
  exchanges: { zh: "exchange 与绑定", en: "Exchanges and bindings" },
  queues: { zh: "队列", en: "Queues" },
  publishHere: { zh: "<- 发布到这里", en: "<- you publish here" },
  byQueueName: { zh: "把消息送到与 key 同名的队列", en: "delivers to the queue whose name is the key" },
  missing: (name: string): Text => ({ zh: `（${name} 不存在）`, en: `(${name} does not exist)` }),
  moreMisses: (count: number): Text => ({ zh: `另有 ${count} 条绑定未命中`, en: `${count} more missed` }),
  more: { zh: "还有更多，PgUp/PgDn 翻页", en: "more: PgUp/PgDn" },
  moreRemarks: (count: number): Text => ({ zh: `另有 ${count} 项`, en: `and ${count} more` }),
  ready: (count: number): Text => ({ zh: `${count} 条`, en: `${count} ready` }),
  consumer: { zh: "消费者", en: "consumer" },
  unacked: (count: number): Text => ({ zh: `未确认 ${count} 条`, en: `${count} unacked` }),
  deadLetter: { zh: "死信", en: "dead" },
  onEnter: { zh: "若按回车：", en: "On Enter: " },
  notAnOption: (name: string): Text => ({
    zh: `${name}= 只是一个消息头；要设置消息属性请写 --${name}`,
    en: `${name}= is only a header; the property is --${name}`,
  }),
  keys: {
    zh: "help 全部命令   Tab 补全/换 exchange   undo 撤销   save 保存   quit 退出",
    en: "help all commands   Tab complete/next exchange   undo   save   quit",
  },
  next: {
    exchange: { zh: "先建一个 exchange：exchange shop topic", en: "Start with an exchange: exchange shop topic" },
    queue: { zh: "再建一个队列：queue alerts", en: "Now add a queue: queue alerts" },
    bind: (exchange: string, queue: string, condition: string): Text => ({
      zh: `把它们绑定起来：bind ${exchange} ${queue} ${condition}`,
      en: `Bind the two: bind ${exchange} ${queue} ${condition}`,
    }),
    publish: {
      zh: "输入 routing key 或 消息头=值，看哪些绑定命中；回车发布",
      en: "Type a routing key or header=value to see what matches; Enter publishes",
    },
    consume: {
      zh: "继续输入 key 发布，或用 consume 取走消息，用 wait 5s 拨动时钟",
      en: "Type another key, take messages with consume, or move the clock with wait 5s",
    },
    ack: {
      zh: "有未确认的消息：ack 确认，nack 放回，nack --requeue=false 拒绝，crash 崩溃",
      en: "A consumer holds messages: ack, nack, nack --requeue=false or crash",
    },
  },
  tooSmall: { zh: "窗口太小，请放大", en: "Enlarge the window" },
};
