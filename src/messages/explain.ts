import type { Problem } from "./errors.ts";
import { suggest } from "./nearest.ts";
import { quote, type Text } from "./text.ts";

export type Selector = "experiment" | "vhost";

export const explainProblem = {
  usage: {
    cause: {
      zh: "需要一个 binding key 和一个 routing key，或者一个实验编号或文件。",
      en: "Give a binding key and a routing key, or else a lab or a file.",
    },
    next: {
      zh: '* 和 # 要放在双引号里，否则会被 shell 吃掉：keel explain "order.*.error" order.pay.error',
      en: 'Put * and # in double quotes, or the shell takes them: keel explain "order.*.error" order.pay.error',
    },
  },
  tooLong: (limit: number): Problem => ({
    cause: { zh: `key 不能超过 ${limit} 字节。`, en: `A key cannot be longer than ${limit} bytes.` },
    next: { zh: "这是 AMQP 的限制，请缩短它；一个汉字占 3 字节。", en: "That is AMQP's limit, so shorten it." },
  }),
  badHeader: (text: string): Problem => ({
    cause: { zh: `消息头 ${quote(text)} 应写成 名称=值。`, en: `The header ${quote(text)} must be name=value.` },
    next: { zh: "例如 type=report, format=pdf", en: "For example: type=report, format=pdf" },
  }),
  nestedHeader: {
    cause: { zh: "这里不能输入嵌套的表。", en: "A nested table cannot be typed here." },
    next: {
      zh: "请把它写进场景文件；如果只是文字，请加引号。",
      en: "Write it in a scenario file, or quote it if it is text.",
    },
  },
  unknownPart: (flag: Selector, name: string, names: readonly string[]): Problem => ({
    cause: { zh: `没有名为 ${quote(name)} 的 ${flag}。`, en: `There is no ${flag} ${quote(name)}.` },
    next: suggest(name, names),
  }),
  choose: (flag: Selector | "exchange", names: readonly string[]): Problem => ({
    cause: { zh: `请用 --${flag} 指明是哪一个 ${flag}。`, en: `Say which ${flag} you mean, with --${flag}.` },
    next: listed(names),
  }),
  noMessage: {
    cause: { zh: "这里没有发布任何消息。", en: "Nothing is published here." },
    next: {
      zh: "请用 --key 或 --header 给出一条消息，或用 --svg、--mermaid 只画拓扑。",
      en: "Give a message with --key or --header, or draw the topology alone with --svg or --mermaid.",
    },
  },
  notAPublish: (step: number, steps: readonly number[]): Problem => ({
    cause: { zh: `第 ${step} 步不是 publish。`, en: `Step ${step} is not a publish.` },
    next: listed(steps.map(String)),
  }),
  pluginExchange: (feature: string): Problem => ({
    cause: {
      zh: `消息会经过插件提供的 exchange（${feature}），引擎不知道它如何路由。`,
      en: `The message meets a plugin's exchange (${feature}), whose routing the engine does not know.`,
    },
    next: { zh: "可以用 --exchange 从它的下一跳开始。", en: "Start from the exchange after it, with --exchange." },
  }),
};

function listed(names: readonly string[]): Text {
  const list = names.slice(0, 20).join(", ") + (names.length > 20 ? ", …" : "");
  return { zh: `可用的有：${list || "（无）"}`, en: `Choose from: ${list || "(none)"}` };
}

export const matchText = {
  matches: { zh: "命中", en: "Match" },
  misses: { zh: "不命中", en: "No match" },
  colon: { zh: "：", en: ": " },
  stop: { zh: "。", en: "." },
  noWords: { zh: "(零段)", en: "(none)" },
  rule: { zh: "规则：", en: "Rule: " },
  rules: {
    topic: {
      zh: "topic 按 `.` 分段比较：`*` 恰好匹配一段，`#` 匹配零段或多段，其余各段必须完全相同。",
      en: "A topic exchange splits keys into words at each `.`: `*` takes exactly one word, `#` takes zero or more, and any other word must be identical.",
    },
    direct: {
      zh: "direct 要求两个 key 逐字节相同，没有通配符。",
      en: "A direct exchange needs the two keys to be the same byte for byte, and has no wildcards.",
    },
  },
  emptyKey: {
    zh: "空 key 一段也没有，所以 `#` 能匹配它，`*` 不能。",
    en: "The empty key has no words at all, so `#` matches it and `*` does not.",
  },
  withHash: (pattern: string): Text => ({
    zh: `把 \`*\` 换成 \`#\`，即 ${quote(pattern)}，就能命中这个 key（也会命中更多别的 key）。`,
    en: `With \`#\` for \`*\`, ${quote(pattern)} matches this key (and more keys besides).`,
  }),
  unbindable: (version: string, limit: number): Text => ({
    zh: `RabbitMQ ${version} 不接受这条绑定（406）：最多只能有 ${limit} 个 \`#\`。`,
    en: `RabbitMQ ${version} refuses this binding (406): it allows at most ${limit} \`#\` words.`,
  }),
};
