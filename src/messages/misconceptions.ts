import type { Text } from "./text.ts";

type Entry = [lab: string, experiment: string, text: Text];

/** Each text states the mistaken rule and then the true one. The experiment shows the true one on a broker. */
export const MISCONCEPTION_TEXT = {
  "star-can-be-empty": [
    "01",
    "topic",
    { zh: "以为 `*` 可以一段都不占。其实它必须占一段。", en: "Taking `*` to be optional. It must take one word." },
  ],
  "star-spans-words": [
    "01",
    "incident",
    { zh: "以为 `*` 能匹配多段。其实它恰好匹配一段。", en: "Taking `*` to span several words. It takes exactly one." },
  ],
  "hash-needs-a-word": [
    "01",
    "hash-zero",
    { zh: "以为 `#` 至少要占一段。其实它也匹配零段。", en: "Taking `#` to need a word. It also matches none." },
  ],
  "hash-is-one-word": [
    "01",
    "topic",
    { zh: "以为 `#` 只匹配一段。其实它匹配任意多段。", en: "Taking `#` for one word. It matches any number." },
  ],
  "partial-wildcard": [
    "03",
    "partial-wildcard",
    {
      zh: "以为 `order*` 这样的写法是通配。其实通配符必须独占一段。",
      en: "Taking the like of `order*` for a wildcard. A wildcard must be a whole word.",
    },
  ],
  "case-is-ignored": [
    "01",
    "direct",
    {
      zh: "以为 key 不分大小写。其实 `Info` 和 `info` 是两个 key。",
      en: "Taking keys to ignore letter case. `Info` and `info` are different keys.",
    },
  ],
  "direct-has-wildcards": [
    "01",
    "direct",
    {
      zh: "以为 direct 也认通配符。其实它只比较两个 key 是否完全相等。",
      en: "Taking a direct exchange to know wildcards. It only asks whether two keys are equal.",
    },
  ],
  "fanout-filters": [
    "01",
    "fanout",
    {
      zh: "以为 fanout 会按 key 筛选。其实它投给每个绑定的队列。",
      en: "Taking a fanout to filter by key. It delivers to every bound queue.",
    },
  ],
  "match-defaults-to-any": [
    "03",
    "x-match-default",
    { zh: "以为不写 x-match 就是 any。其实默认是 all。", en: "Taking x-match to default to any. It defaults to all." },
  ],
  "all-needs-one": [
    "01",
    "headers",
    {
      zh: "以为 x-match=all 命中一个消息头就够。其实每一个都要命中。",
      en: "Taking one header to satisfy x-match=all. Every one must match.",
    },
  ],
  "x-headers-count": [
    "01",
    "headers-ignored",
    {
      zh: "以为 x- 开头的绑定参数也参与比较。其实 all 和 any 会跳过它们。",
      en: "Taking a binding's x- arguments to be compared. Both all and any skip them.",
    },
  ],
  "one-queue-only": [
    "01",
    "copy-not-move",
    {
      zh: "以为一条消息只进一个队列。其实每个命中的队列各得一份。",
      en: "Taking a message to move to one queue only. Each matching queue gets a copy.",
    },
  ],
  "copy-per-binding": [
    "01",
    "copy-not-move",
    {
      zh: "以为命中两条绑定就有两份。其实每个队列最多得一份。",
      en: "Taking two matching bindings to give two copies. A queue gets one at most.",
    },
  ],
  "mandatory-beats-alternate": [
    "02",
    "alternate-first",
    {
      zh: "以为 mandatory 先于备用交换机。其实先走备用交换机，仍无队列才退回。",
      en: "Taking mandatory to come before the alternate exchange. The alternate goes first, and the return comes only if no queue is reached.",
    },
  ],
  "unbind-empties-queue": [
    "03",
    "unbind",
    {
      zh: "以为解绑会带走已入队的消息。其实它只影响之后的消息。",
      en: "Taking an unbind to remove what is queued. It affects only later messages.",
    },
  ],
  "unroutable-comes-back": [
    "02",
    "silent-drop",
    {
      zh: "以为无处可去的消息总会退回。其实不设 mandatory 就被静默丢弃。",
      en: "Taking an unroutable message always to come back. Without mandatory it is dropped in silence.",
    },
  ],
  "confirm-means-queued": [
    "02",
    "confirm-unroutable",
    {
      zh: "以为只有进了队列才会得到确认。其实无法路由的消息也会被确认。",
      en: "Taking a confirm to mean that a queue has the message. An unroutable message is confirmed too.",
    },
  ],
  "requeue-to-tail": [
    "04",
    "nack",
    {
      zh: "以为重新入队的消息排到队尾。其实它回到原来的位置。",
      en: "Taking a requeued message to go to the tail. It goes back to its old place.",
    },
  ],
  "auto-ack-is-safe": [
    "04",
    "auto-ack",
    {
      zh: "以为自动 ack 的消费者崩溃后消息会重投。其实消息一发出就被删除了。",
      en: "Taking a crash under auto ack to bring messages back. They are deleted as they are sent.",
    },
  ],
  "crash-loses-unacked": [
    "04",
    "manual-ack",
    {
      zh: "以为消费者崩溃会丢掉未 ack 的消息。其实它们会重新入队。",
      en: "Taking a crash to lose unacknowledged messages. They are requeued.",
    },
  ],
  "prefetch-is-no-limit": [
    "04",
    "prefetch",
    {
      zh: "以为 broker 只管轮流分发。其实未 ack 数达到 prefetch 的消费者会被跳过。",
      en: "Taking the broker to deal messages out regardless. It skips a consumer that holds as many as its prefetch.",
    },
  ],
  "requeue-dead-letters": [
    "04",
    "nack",
    {
      zh: "以为 nack 总会让消息离开队列。其实 requeue=true 时它会回到原队列。",
      en: "Taking every nack to remove the message. With requeue=true it returns to its queue.",
    },
  ],
  "expiry-anywhere": [
    "05",
    "head-expiry",
    {
      zh: "以为消息一到期就离开队列。其实要等它排到队头。",
      en: "Taking a message to leave as soon as it expires. It leaves only on reaching the head.",
    },
  ],
  "overflow-drops-newest": [
    "05",
    "length",
    {
      zh: "以为队列满了会挡掉新消息。其实默认挤掉最旧的。",
      en: "Taking a full queue to turn the new message away. By default it drops the oldest.",
    },
  ],
  "priority-is-automatic": [
    "05",
    "priority",
    {
      zh: "以为 priority 总会生效。其实经典队列要声明 x-max-priority 才看它。",
      en: "Taking priority always to count. A classic queue heeds it only with x-max-priority.",
    },
  ],
  "durable-queue-is-enough": [
    "06",
    "restart",
    {
      zh: "以为队列持久化了，消息就能挺过重启。其实消息本身也得是持久的。",
      en: "Taking a durable queue to keep all its messages over a restart. It keeps only the persistent ones.",
    },
  ],
  "exchange-holds-messages": [
    "06",
    "restart",
    {
      zh: "以为交换机不持久化，重启就会丢消息。其实消息存在队列里，与交换机无关。",
      en: "Taking a transient exchange to lose messages at a restart. Messages are kept by queues, not exchanges.",
    },
  ],
  "alarm-drops-messages": [
    "06",
    "disk-alarm",
    {
      zh: "以为告警期间发布的消息会被拒绝或丢弃。其实发布端只是被阻塞，告警解除后照常入队。",
      en: "Taking an alarm to reject or drop messages. It blocks the publisher, and they arrive once it clears.",
    },
  ],
} satisfies Record<string, Entry>;

export type MisconceptionId = keyof typeof MISCONCEPTION_TEXT;
